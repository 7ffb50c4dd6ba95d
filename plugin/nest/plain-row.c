// SPDX-License-Identifier: GPL-3.0-or-later
// The roles are a guess from the first column. The proof then builds the whole trip from them.
#include "nest/plain-row.h"

#include "check/proof.h"

typedef struct {
    const Loop *loop;
    PlainRow *row;
} RowSearch;

static RowPlace place_of(const Region *body, Value value) {
    const Node *node = value == NO_VALUE ? NULL : ir_node(body, value);
    if (node && node->op == IR_INPUT)
        return (RowPlace){(int)node->imm, 0};
    if (!node || !ir_is_access(node) || ir_node(body, node->in[0])->op != IR_INPUT)
        return (RowPlace){NO_VARIABLE, 0};
    return (RowPlace){(int)ir_node(body, node->in[0])->imm, (int64_t)node->imm};
}

static bool is_at(const Region *body, Value access, RowPlace place, int limb) {
    RowPlace found = place_of(body, access);
    return ir_node(body, access)->size == 8 && found.variable == place.variable &&
           found.offset == place.offset + INT64_C(8) * limb;
}

// The last one ahead of the store.
static Value load_before(Proof *proof, Value store, RowPlace place, int limb) {
    for (Value value = store; value >= 0; value--)
        if (ir_node(proof->source, value)->op == IR_LOAD &&
            is_at(proof->source, value, place, limb))
            return value;
    refuse(proof->ws, "a limb is not loaded");
}

static void check_step(Workspace *ws, const Loop *loop, RowPlace place, int limbs) {
    if (place.variable < 0 || place.variable >= MOST_VARIABLES ||
        !loop_has_variable(loop, place.variable) || loop_carries(loop, place.variable) ||
        loop_step(loop, place.variable) != INT64_C(8) * limbs)
        refuse(ws, "a pointer does not move up by a limb for each product");
}

static void check_roles(Workspace *ws, const PlainRow *row) {
    check_step(ws, &row->loop, row->results, row->limbs);
    if (row->addends.variable != NO_VARIABLE)
        check_step(ws, &row->loop, row->addends, row->limbs);
    if (row->addends.variable == row->results.variable && row->addends.offset < row->results.offset)
        refuse(ws, "it adds its own results");
    for (int i = 0; i < row->term_count; i++) {
        check_step(ws, &row->loop, row->terms[i].factors, row->limbs);
        check_step(ws, &row->loop, row->terms[i].multiplier, 0);
        if (i > 0 && row->terms[i].carry == row->terms[0].carry)
            refuse(ws, "two terms share a carry");
    }
}

static Value expected_digit(Proof *proof, const PlainRow *row, Value store, int limb,
                            Value carries[MOST_ROWS]) {
    Region *region = proof->region;
    const Value zero = ir_const(region, 0);
    Value digit =
        row->addends.variable == NO_VARIABLE ? zero : load_before(proof, store, row->addends, limb);
    for (int i = 0; i < row->term_count; i++) {
        const RowTerm *term = &row->terms[i];
        Value multiplier = term->loads_multiplier
                               ? load_before(proof, store, term->multiplier, 0)
                               : ir_leaf(region, IR_INPUT, term->multiplier.variable);
        ValuePair product =
            ir_mul(region, load_before(proof, store, term->factors, limb), multiplier);
        ValuePair added = ir_add(region, product.low, digit, zero);
        ValuePair total = ir_add(region, added.low, carries[i], zero);
        carries[i] = ir_add(region, product.high, added.high, total.high).low;
        digit = total.low;
    }
    return digit;
}

void prove_plain_row(Workspace *ws, const PlainRow *row) {
    static const Code no_code;
    const Region *body = row->loop.body;
    check_roles(ws, row);
    Proof *proof = proof_new(ws, body, (Cuts){0}, &no_code);
    Value carries[MOST_ROWS];
    for (int i = 0; i < row->term_count; i++)
        carries[i] = ir_leaf(proof->region, IR_INPUT, row->terms[i].carry);
    int limb = 0;
    for (Value value = 0; value < body->nodes.count; value++) {
        if (ir_node(body, value)->op != IR_STORE)
            continue;
        if (!is_at(body, value, row->results, limb))
            refuse(ws, "it stores something besides its limbs in order");
        proof_claim(proof, expected_digit(proof, row, value, limb++, carries),
                    ir_node(body, value)->in[1], "a limb");
    }
    if (limb == 0 || limb != row->limbs)
        refuse(ws, "it leaves a limb out");
    for (int i = 0; i < row->term_count; i++)
        proof_claim(proof, carries[i], body->outputs[row->terms[i].carry], "a carry");
    proof_settle(proof);
}

static RowTerm guess_term(const Loop *loop, const Row *found) {
    const Value *factors = found->columns[0].factors;
    RowPlace first = place_of(loop->body, factors[0]);
    int moving = first.variable == NO_VARIABLE || loop_step(loop, first.variable) == 0;
    return (RowTerm){place_of(loop->body, factors[moving]), place_of(loop->body, factors[!moving]),
                     ir_node(loop->body, factors[!moving])->op == IR_LOAD, found->carry};
}

static void search(void *argument) {
    const RowSearch *job = argument;
    PlainRow *row = job->row;
    row->loop = loop_simplify(job->loop);
    const Region *body = row->loop.body;
    const Rows *rows = find_rows(&row->loop);
    if (!rows || row->loop.bits)
        refuse(body->ws, "it is no row with a word for its carry");
    row->limbs = rows->columns;
    row->term_count = rows->count;
    for (int i = 0; i < rows->count; i++)
        row->terms[i] = guess_term(&row->loop, &rows->at[i]);
    row->addends = place_of(body, rows->at[0].columns[0].addend);
    row->results.variable = NO_VARIABLE;
    for (Value value = body->nodes.count - 1; value >= 0; value--)
        if (ir_node(body, value)->op == IR_STORE)
            row->results = place_of(body, value);
    prove_plain_row(body->ws, row);
}

const PlainRow *find_plain_row(const Loop *loop) {
    RowSearch job = {loop, NEW(loop->body->ws, PlainRow)};
    return attempt(loop->body->ws, search, &job) ? NULL : job.row;
}
