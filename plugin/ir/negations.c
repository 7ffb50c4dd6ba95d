// SPDX-License-Identifier: GPL-3.0-or-later
// Modulo B the two are equal. A difference whose own borrow is used stays as it is.
#include "ir/negations.h"

typedef struct {
    const Region *region;
    const int *uses;
    Value *negations; // by value: its negation, or NO_VALUE
} Negator;

static bool is_plain_difference(const Region *region, const Node *node) {
    return node->op == IR_SUB && ir_is_const(region, node->in[2], 0);
}

// The earlier negation of what the value subtracts, or NO_VALUE.
static Value negation_for(const Negator *negator, Value value) {
    const Node *node = ir_node(negator->region, value);
    if (!is_plain_difference(negator->region, node) || negator->uses[value + 1] ||
        ir_node(negator->region, node->in[0])->op == IR_CONST)
        return NO_VALUE;
    Value negation = negator->negations[node->in[1]];
    return negation < value ? negation : NO_VALUE;
}

static Value add_negation(void *context, Region *into, const Value *renamed, Value old) {
    const Negator *negator = context;
    Value negation = negation_for(negator, old);
    if (negation == NO_VALUE)
        return renamed[old];
    Value x = renamed[ir_node(negator->region, old)->in[0]];
    return ir_add(into, x, renamed[negation], ir_const(into, 0)).low;
}

const Region *restore_negated_addends(const Region *region) {
    Negator negator = {region, ir_use_counts(region),
                       workspace_ints(region->ws, region->nodes.count, NO_VALUE)};
    bool has_difference = false;
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (is_plain_difference(region, node) && ir_is_const(region, node->in[0], 0) &&
            negator.uses[value])
            negator.negations[node->in[1]] = value;
        has_difference |= negation_for(&negator, value) != NO_VALUE;
    }
    return has_difference ? ir_rebuild(region, add_negation, &negator) : region;
}
