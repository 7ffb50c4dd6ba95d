// SPDX-License-Identifier: GPL-3.0-or-later
#include "ir/fingerprints.h"

#include "support/random.h"
#include "support/word-size.h"

static uint64_t arbitrary(uint64_t key) {
    uint64_t state = key * SPLITMIX_STEP;
    return draw_word(&state) & WORD_MAX;
}

// Memory is all zeros, then all ones, and then a load gives a number that follows from its address.
static uint64_t number_of(const Region *region, const Fingerprints *known, Value value, int run) {
    bool is_second = ir_node(region, value)->op == IR_SECOND;
    const Node *node = ir_node(region, value - is_second);
    uint64_t in[3] = {0};
    uint64_t out[2];
    for (int i = 0; i < ir_ops[node->op].operands && known->count; i++)
        in[i] = known->at[node->in[i]].numbers[run];
    if (ir_is_access(node))
        return (run < 2 ? WORD_MAX * (uint64_t)run : arbitrary(in[0] + node->imm)) >>
               (64 - 8 * node->size);
    if (node->op == IR_INPUT || node->op == IR_SYMBOL)
        return arbitrary((node->imm * IR_OP_COUNT + node->op) * FINGERPRINT_RUNS + (uint64_t)run);
    ir_compute(node->op, in, node->imm, out);
    return out[is_second];
}

Fingerprint fingerprint_of(const Region *region, Fingerprints *known, Value value) {
    while (known->count <= value) {
        Fingerprint next;
        for (int run = 0; run < FINGERPRINT_RUNS; run++)
            next.numbers[run] = number_of(region, known, known->count, run);
        VEC_PUSH(region->ws, *known, next);
    }
    return known->at[value];
}

static Entry *entry_of(Workspace *ws, Table *fingerprints, Fingerprint fingerprint) {
    return table_entry(ws, fingerprints, fingerprint.numbers, FINGERPRINT_RUNS);
}

Table used_fingerprints(const Region *region) {
    const int *uses = ir_use_counts(region);
    Fingerprints known = {0};
    Table used = {0};
    for (Value value = 0; value < region->nodes.count; value++)
        if (uses[value])
            entry_of(region->ws, &used, fingerprint_of(region, &known, value))->value = value;
    return used;
}

bool has_fingerprint(Workspace *ws, Table *fingerprints, Fingerprint fingerprint) {
    return entry_of(ws, fingerprints, fingerprint)->value >= 0;
}
