// SPDX-License-Identifier: GPL-3.0-or-later
// Addition modulo B is associative. Once regrouped, the comparison folds into the carry.
#include "ir/regrouping.h"

enum {
    MOST_DEPTH = 4
};

// x + y or x - y, where y is the total of the parts.
typedef struct {
    Value x;
    bool subtracts; // the source is taken to have written x - y
    int count;
    SignedValue parts[2 * MOST_DEPTH];
} Grouping;

// Lists what the sum adds to x, if x is among its addends.
static bool find_parts(const Region *region, Grouping *grouping, Value sum, int depth) {
    const Node *node = ir_node(region, sum);
    if (sum == grouping->x)
        return true;
    if (depth == MOST_DEPTH || (node->op != IR_ADD && node->op != IR_SUB))
        return false;
    for (int way = 0; way < (node->op == IR_ADD ? 3 : 1); way++) {
        if (!find_parts(region, grouping, node->in[way], depth + 1))
            continue;
        for (int i = 0; i < 3; i++)
            if (i != way && !ir_is_const(region, node->in[i], 0))
                grouping->parts[grouping->count++] =
                    (SignedValue){node->in[i], (node->op == IR_SUB) != grouping->subtracts};
        return true;
    }
    return false;
}

// One word and a bit are an addition with carry, and stay as they are.
static Grouping *grouping_of(const Region *region, const uint64_t *max, Value sum, Value x,
                             bool subtracts) {
    Grouping grouping = {.x = x, .subtracts = subtracts};
    if (ir_node(region, x)->op == IR_CONST || !find_parts(region, &grouping, sum, 0))
        return NULL;
    int words = 0;
    for (int i = 0; i < grouping.count; i++)
        words += max[grouping.parts[i].value] > 2;
    if (words < 2)
        return NULL;
    Grouping *kept = NEW(region->ws, Grouping);
    *kept = grouping;
    return kept;
}

static Value regrouped(void *context, Region *into, const Value *renamed, Value old) {
    Grouping *const *groupings = context;
    const Grouping *grouping = groupings[old];
    if (!grouping)
        return renamed[old];
    Value zero = ir_const(into, 0);
    Value y = ir_total(into, renamed, 0, grouping->parts, grouping->count);
    return (grouping->subtracts ? ir_sub : ir_add)(into, renamed[grouping->x], y, zero).low;
}

const Region *regroup_compared_sums(const Region *region) {
    const int *uses = ir_use_counts(region);
    const uint64_t *max = ir_greatest_values(region);
    Grouping **groupings = NEW_ARRAY(region->ws, Grouping *, region->nodes.count); // by value
    bool has_grouping = false;
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (node->op != IR_SUB || uses[value] || !ir_is_const(region, node->in[2], 0))
            continue;
        // x + y < x, or x < x - y.
        for (int side = 0; side < 2; side++) {
            Value sum = node->in[side];
            if (!groupings[sum])
                groupings[sum] = grouping_of(region, max, sum, node->in[!side], side);
            has_grouping |= groupings[sum] != NULL;
        }
    }
    return has_grouping ? ir_rebuild(region, regrouped, (void *)groupings) : region;
}
