// SPDX-License-Identifier: GPL-3.0-or-later
// Chooses the cuts under which a region falls into sums. Cuts are only ever added: normalise, see
// which words the result is made of, name those, and repeat until nothing changes.
#include "algebra/buckets.h"
#include "algebra/sharing.h"
#include "algebra/word.h"

enum {
    MOST_ROUNDS = 64
};

typedef struct {
    const Region *region;
    Normal *normal;
    bool *is_cut;
    bool changed;
    bool *is_visited; // by atom
} Cutter;

static bool shifts_left(const Region *region, Value operand, uint64_t count) {
    VEC_EACH (node, region->nodes)
        if (node->op == IR_SHL && node->in[0] == operand && node->imm == count)
            return true;
    return false;
}

// Two kinds of word are named before anything is known. One is a factor of a full product, such as
// a Montgomery quotient. The other goes into a shift that changes the radix, or comes out of one.
// Shifts that double a number, or multiply a word by a power of two, stay within their sum.
static void seed_cuts(const Region *region, const bool *live, bool *is_cut) {
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        bool full_product = node->op == IR_MUL && live[value + 1];
        bool shift = (node->op == IR_SHR || node->op == IR_SHRD) && node->imm != 63;
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            is_cut[node->in[i]] |= full_product || shift;
        if (shift && (node->op == IR_SHRD || !shifts_left(region, node->in[0], 64 - node->imm)))
            is_cut[value] = true;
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

// Words whose total cannot carry are cheaper to add first than to put on chains of their own.
static void cut_carryless_addends(Cutter *cutter, const bool *live) {
    const Region *region = cutter->region;
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        for (int i = 0; i < 3 && (node->op == IR_ADD || node->op == IR_SUB) && live[value + 1];
             i++) {
            Value addend = node->in[i];
            IrOp op = ir_node(region, addend)->op;
            bool is_total = ((op == IR_ADD || op == IR_SUB) && !live[addend + 1]) ||
                            (op == IR_XOR && node->op == IR_SUB && i > 0);
            const Form *form = normal_word(cutter->normal, addend)->form;
            if (is_total && form_has_only_words(form) && !has_bit(form))
                cut_residue(cutter, normal_residue(cutter->normal, addend));
        }
    }
}

Sums *recognise(const Region *region) {
    Workspace *ws = region->ws;
    Workspace *round_ws = workspace_child(ws);
    Cutter cutter = {.region = region, .is_cut = NEW_ARRAY(ws, bool, region->nodes.count)};
    const bool *live = ir_live_values(region);
    seed_cuts(region, live, cutter.is_cut);

    for (int round = 0; round < MOST_ROUNDS; round++) {
        cutter.changed = false;
        cutter.normal = normal_new(round_ws, region, (Cuts){cutter.is_cut, region->nodes.count});
        normal_word(cutter.normal, region->nodes.count - 1);
        cut_reachable_digits(&cutter);
        cut_carryless_addends(&cutter, live);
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
    refuse(ws, "its sums do not settle within %d rounds", MOST_ROUNDS);
}
