// SPDX-License-Identifier: GPL-3.0-or-later
// Chooses the cuts under which a region falls into sums. Cuts are only ever added: normalise, see
// which words the result is made of, name those, and repeat until nothing changes.
#include "algebra/buckets.h"
#include "algebra/sharing.h"
#include "algebra/word.h"
#include "ir/columns.h"

enum {
    LEAST_ROUNDS = 64,
    VALUES_A_ROUND = 1000
};

typedef struct {
    const Region *region;
    const bool *live;
    const int *uses;
    Normal *normal;
    bool *is_cut;
    bool changed;
    bool *is_visited; // by atom
} Cutter;

// By value: a bit for each count by which it is shifted left.
static uint64_t *left_shifts_of(const Region *region) {
    uint64_t *counts = NEW_ARRAY(region->ws, uint64_t, region->nodes.count);
    VEC_EACH (node, region->nodes)
        if (node->op == IR_SHL)
            counts[node->in[0]] |= UINT64_C(1) << node->imm;
    return counts;
}

// By value: whether it is a total of halves of words, with no carry.
static bool *find_totals_of_halves(const Region *region, const bool *live) {
    bool *is_total = NEW_ARRAY(region->ws, bool, region->nodes.count);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        is_total[value] = word_of_low_half(region, value) != NO_VALUE ||
                          word_of_high_half(region, value) != NO_VALUE;
        if ((node->op != IR_ADD && node->op != IR_SUB) || live[value + 1])
            continue;
        is_total[value] = true;
        for (int i = 0; i < 3; i++)
            is_total[value] &=
                is_total[node->in[i]] || ir_node(region, node->in[i])->op == IR_CONST;
    }
    return is_total;
}

// Two kinds of word are named before anything is known. One is a factor of a full product, such as
// a Montgomery quotient. The other goes into a shift that changes the radix, or comes out of one.
// Shifts that double a number, or multiply a whole word by a power of two, stay within their sum.
static void seed_cuts(Cutter *cutter) {
    const Region *region = cutter->region;
    const uint64_t *left_shifts = left_shifts_of(region);
    const bool *is_narrow = find_totals_of_halves(region, cutter->live);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        bool full_product = node->op == IR_MUL && cutter->live[value + 1];
        bool shift = (node->op == IR_SHR || node->op == IR_SHRD) && node->imm != TOP_BIT;
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            cutter->is_cut[node->in[i]] |= full_product || shift;
        if (shift)
            cutter->is_cut[value] |= node->op == IR_SHRD || is_narrow[node->in[0]] ||
                                     !(left_shifts[node->in[0]] >> (WORD_BITS - node->imm) & 1);
        else if (node->op == IR_SHL && node->imm == HALF_BITS)
            cutter->is_cut[value] |= is_narrow[node->in[0]];
    }
}

// The first congruent word is the one to cut, since a name holds only from there on.
static void cut_residue(Cutter *cutter, const Form *residue) {
    Value value = residue->first_word;
    if (value == NO_VALUE || cutter->is_cut[value])
        return;
    cutter->is_cut[value] = true;
    if (residue->count && !residue_is_named(residue) &&
        !normal_word(cutter->normal, value)->selector)
        cutter->changed = true;
}

static void cut_values(Cutter *cutter, const IntVec *values) {
    VEC_EACH (value, *values)
        cut_residue(cutter, normal_residue(cutter->normal, *value));
}

// A floor that is still there has a column behind it, and that column's word ends a sum.
static void cut_digits(Cutter *cutter, Form *form) {
    const Form *residue = form_residue(cutter->normal->algebra, form);
    for (int i = 0; i < residue->count; i++) {
        const Atom *atom = residue->terms[i].atom;
        if (cutter->is_visited[atom->id])
            continue;
        cutter->is_visited[atom->id] = true;
        if (atom->kind == ATOM_FLOOR || atom->kind == ATOM_CUT)
            cut_residue(cutter, atom->argument);
        if (atom->kind == ATOM_LEAF && ir_node(cutter->region, atom->value)->op == IR_LOAD)
            cut_digits(cutter,
                       normal_residue(cutter->normal, ir_node(cutter->region, atom->value)->in[0]));
        if (atom->argument)
            cut_digits(cutter, atom->argument);
        for (int j = 0; j < 2; j++)
            if (atom->operand[j].form)
                cut_digits(cutter, atom->operand[j].form);
    }
}

static void cut_reachable_digits(Cutter *cutter) {
    const Region *region = cutter->region;
    Algebra *algebra = cutter->normal->algebra;
    cutter->is_visited = NEW_ARRAY(algebra->ws, bool, algebra->atoms.count);
    VEC_EACH (node, region->nodes)
        for (int i = 0; i < 2 && node->op == IR_STORE; i++)
            cut_digits(cutter, normal_residue(cutter->normal, node->in[i]));
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (region->outputs[gpr] != NO_VALUE)
            cut_digits(cutter, normal_residue(cutter->normal, region->outputs[gpr]));
}

static bool has_bit(const Form *form) {
    for (int i = 0; i < form->count; i++)
        if (mpz_cmp_ui(form->terms[i].atom->form->max, 1) <= 0)
            return true;
    return false;
}

// Words whose total cannot carry are cheaper to add first than to put on chains of their own, and
// cheaper to add once than for each use.
static void cut_if_carryless(Cutter *cutter, Value value) {
    IrOp op = ir_node(cutter->region, value)->op;
    const Form *form = normal_word(cutter->normal, value)->form;
    if ((op == IR_XOR || ((op == IR_ADD || op == IR_SUB) && !cutter->live[value + 1])) &&
        form_has_only_words(form) && !has_bit(form))
        cut_residue(cutter, normal_residue(cutter->normal, value));
}

static void cut_carryless_totals(Cutter *cutter) {
    const Region *region = cutter->region;
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (node->op != IR_ADD && node->op != IR_SUB)
            continue;
        if (cutter->uses[value] > 1)
            cut_if_carryless(cutter, value);
        // x + ~y is a subtraction, but x - ~y is no addition.
        for (int i = 0; i < 3 && cutter->live[value + 1]; i++)
            if (ir_node(region, node->in[i])->op != IR_XOR || (node->op == IR_SUB && i > 0))
                cut_if_carryless(cutter, node->in[i]);
    }
}

Sums *recognise(const Region *region) {
    Workspace *ws = region->ws;
    Workspace *round_ws = workspace_child(ws);
    Cutter cutter = {region, ir_live_values(region), ir_use_counts(region),
                     .is_cut = NEW_ARRAY(ws, bool, region->nodes.count)};
    seed_cuts(&cutter);
    const int most_rounds = LEAST_ROUNDS + region->nodes.count / VALUES_A_ROUND;
    for (int round = 0; round < most_rounds; round++) {
        cutter.changed = false;
        cutter.normal = normal_new(round_ws, region, (Cuts){cutter.is_cut, region->nodes.count});
        normal_word(cutter.normal, region->nodes.count - 1);
        cut_reachable_digits(&cutter);
        cut_carryless_totals(&cutter);
        Sums *sums = NULL;
        Value blocked = NO_VALUE;
        if (!cutter.changed) {
            IntVec wanted = {0};
            sums = read_sums(cutter.normal, &wanted, &blocked);
            cut_values(&cutter, &wanted);
            // Until the other cuts have settled, a sum shares its products with its own users.
            if (!cutter.changed && blocked == NO_VALUE) {
                name_shared_products(cutter.normal, sums, &wanted);
                cut_values(&cutter, &wanted);
            }
        }
        workspace_empty(round_ws);
        if (cutter.changed)
            continue;
        if (blocked != NO_VALUE)
            refuse(ws, "the carry at line %d fits no sum", ir_node(region, blocked)->line);
        return sums;
    }
    refuse(ws, "its sums do not settle within %d rounds", most_rounds);
}
