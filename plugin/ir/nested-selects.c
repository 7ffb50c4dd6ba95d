// SPDX-License-Identifier: GPL-3.0-or-later
// c ? (d ? x : y) : y is c & d ? x : y, and likewise with either condition inverted.
#include "ir/nested-selects.h"

typedef struct {
    const Region *region;
    const int *uses;
    const uint64_t *max;
} SelectJoiner;

// The operands that lead from a select to its inner one, and from that to the arm of its own.
typedef struct {
    int outer, inner;
} Way;

static bool selects_words(const SelectJoiner *joiner, Value value) {
    const Node *node = ir_node(joiner->region, value);
    return node->op == IR_SELECT && joiner->max[node->in[0]] <= 1 && joiner->max[value] > 1;
}

// Zeros if there is none.
static Way find_way(const SelectJoiner *joiner, Value value) {
    const Value *in = ir_node(joiner->region, value)->in;
    for (int outer = 1; outer <= 2 && selects_words(joiner, value); outer++)
        for (int inner = 1; inner <= 2 && selects_words(joiner, in[outer]); inner++)
            if (ir_node(joiner->region, in[outer])->in[3 - inner] == in[3 - outer] &&
                joiner->uses[in[outer]] == 1)
                return (Way){outer, inner};
    return (Way){0, 0};
}

static Value takes_operand(Region *into, Value condition, int operand) {
    return operand == 1 ? condition : ir_inverted(into, condition);
}

static Value joined_select(void *context, Region *into, const Value *renamed, Value old) {
    const SelectJoiner *joiner = context;
    const Way way = find_way(joiner, old);
    if (!way.outer)
        return renamed[old];
    const Value *outer = ir_node(joiner->region, old)->in;
    const Value *inner = ir_node(joiner->region, outer[way.outer])->in;
    Value enters = takes_operand(into, renamed[outer[0]], way.outer);
    Value both =
        ir_bitwise(into, IR_AND, enters, takes_operand(into, renamed[inner[0]], way.inner));
    return ir_select(into, both, renamed[inner[way.inner]], renamed[outer[3 - way.outer]]);
}

const Region *join_nested_selects(const Region *region) {
    SelectJoiner joiner = {region, ir_use_counts(region), ir_greatest_values(region)};
    for (Value value = 0; value < region->nodes.count; value++)
        if (find_way(&joiner, value).outer)
            return ir_rebuild(region, joined_select, &joiner);
    return region;
}
