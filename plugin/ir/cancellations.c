// SPDX-License-Identifier: GPL-3.0-or-later
// Each sum is followed back to values that are no sums. Modulo B it is their signed total.
#include "ir/cancellations.h"

#include "support/word-size.h"

enum {
    MOST_TERMS = 12,
    MOST_TERMS_LEFT = 2
};

typedef struct {
    int count;
    SignedValue terms[MOST_TERMS];
    uint64_t constant;
    bool has_cancelled;
} Total;

// Returns false if there is no room.
static bool add_term(Total *total, SignedValue term) {
    for (int i = 0; i < total->count; i++)
        if (total->terms[i].value == term.value &&
            total->terms[i].is_subtracted != term.is_subtracted) {
            total->terms[i] = total->terms[--total->count];
            return total->has_cancelled = true;
        }
    if (total->count == MOST_TERMS)
        return false;
    total->terms[total->count++] = term;
    return true;
}

static bool add_value(const Region *region, Total *total, SignedValue term, int *steps_left) {
    const Node *node = ir_node(region, term.value);
    if (node->op == IR_CONST) {
        total->constant += term.is_subtracted ? -node->imm : node->imm;
        return true;
    }
    if (node->op != IR_ADD && node->op != IR_SUB)
        return add_term(total, term);
    for (int i = 0; i < 3; i++) {
        SignedValue part = {node->in[i], term.is_subtracted != (node->op == IR_SUB && i)};
        if (--*steps_left < 0 || !add_value(region, total, part, steps_left))
            return false;
    }
    return true;
}

static Value shortened(void *context, Region *into, const Value *renamed, Value old) {
    Total *const *totals = context;
    const Total *total = totals[old];
    if (!total)
        return renamed[old];
    return ir_total(into, renamed, total->constant & WORD_MAX, total->terms, total->count);
}

const Region *cancel_addends(const Region *region) {
    Total **totals = NULL; // by value
    VEC_EACH (node, region->nodes)
        for (int i = 0; i < 2 && ir_is_bitwise(node->op); i++) {
            Total total = {0};
            int steps_left = 8 * MOST_TERMS;
            if (!add_value(region, &total, (SignedValue){node->in[i], false}, &steps_left) ||
                !total.has_cancelled || total.count > MOST_TERMS_LEFT)
                continue;
            if (!totals)
                totals = NEW_ARRAY(region->ws, Total *, region->nodes.count);
            totals[node->in[i]] = NEW(region->ws, Total);
            *totals[node->in[i]] = total;
        }
    return totals ? ir_rebuild(region, shortened, (void *)totals) : region;
}
