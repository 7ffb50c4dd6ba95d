// SPDX-License-Identifier: GPL-3.0-or-later
// For any bit c, x + x + c is x << 1 | c, and carries x >> 63.
#include "ir/doublings.h"

#include "support/word-size.h"

typedef struct {
    const Region *region;
    const int *uses;      // by old value
    bool *passes_top_bit; // by old value: its top bit goes into another doubled word
    bool *takes_low_bit;  // by old value: its double is joined with another value
    Value *doubled;       // by old value: the new addition that doubles it, or NO_VALUE
    Bounds bounds;        // by old value
    IntVec owners;        // by new value: the old one whose top bit it is, or NO_VALUE
} Doubler;

// The word that the value is a shift of, or NO_VALUE.
static Value shifted_word(const Region *region, Value value, IrOp op, uint64_t count) {
    const Node *node = ir_node(region, value);
    return node->op == op && node->imm == count ? node->in[0] : NO_VALUE;
}

// GCC may take the low word of 2x from a shift, and the high word from a multiply.
static bool multiplies_for_top_bit(const Doubler *doubler, Value value) {
    const Node *node = ir_node(doubler->region, value);
    return node->op == IR_MUL && ir_is_const(doubler->region, node->in[1], 2) &&
           !doubler->uses[value];
}

// The side that is a word shifted left by one, if the node joins it with a bit; else -1.
static int doubled_side(const Region *region, Bounds *bounds, const Node *node) {
    for (int side = 0; side < 2 && ir_may_join(region, node); side++)
        if (shifted_word(region, node->in[side], IR_SHL, 1) != NO_VALUE &&
            ir_node(region, node->in[!side])->op != IR_CONST &&
            ir_bound(region, bounds, node->in[!side]) <= 1)
            return side;
    return -1;
}

// The same value, but as a carry if it is the top bit of a word that has been doubled.
static Value as_carry(const Doubler *doubler, Value value) {
    Value owner = value < doubler->owners.count ? doubler->owners.at[value] : NO_VALUE;
    Value sum = owner == NO_VALUE ? NO_VALUE : doubler->doubled[owner];
    return sum == NO_VALUE ? value : sum + 1;
}

static Value top_bit(Doubler *doubler, Region *into, const Value *renamed, Value word) {
    Value bit = ir_shift(into, IR_SHR, renamed[word], TOP_BIT);
    vec_extend(into->ws, &doubler->owners, bit + 1, NO_VALUE);
    doubler->owners.at[bit] = word;
    return as_carry(doubler, bit);
}

static Value twice(Doubler *doubler, Region *into, const Value *renamed, Value word, Value bit) {
    ValuePair sum = ir_add(into, renamed[word], renamed[word], bit);
    if (sum.high == sum.low + 1 && ir_node(into, sum.high)->op == IR_SECOND)
        doubler->doubled[word] = sum.low;
    return sum.low;
}

static Value respell_doubling(void *context, Region *into, const Value *renamed, Value old) {
    Doubler *doubler = context;
    const Region *region = doubler->region;
    bool is_second = ir_node(region, old)->op == IR_SECOND;
    Node node = *ir_node(region, old - is_second);
    int side = doubled_side(region, &doubler->bounds, &node);
    if (side >= 0)
        return is_second ? ir_const(into, 0)
                         : twice(doubler, into, renamed, ir_node(region, node.in[side])->in[0],
                                 as_carry(doubler, renamed[node.in[!side]]));
    if (node.op == IR_SHL && node.imm == 1 && doubler->passes_top_bit[node.in[0]] &&
        !doubler->takes_low_bit[node.in[0]])
        return twice(doubler, into, renamed, node.in[0], ir_const(into, 0));
    if (multiplies_for_top_bit(doubler, old - is_second)) {
        ValuePair sum = ir_add(into, renamed[node.in[0]], renamed[node.in[0]], ir_const(into, 0));
        return is_second ? sum.high : sum.low;
    }
    if (node.op == IR_SHR && node.imm == TOP_BIT)
        return top_bit(doubler, into, renamed, node.in[0]);
    if (node.op == IR_SHRD && node.imm == TOP_BIT) {
        if (!doubler->takes_low_bit[node.in[0]])
            twice(doubler, into, renamed, node.in[0], ir_const(into, 0));
        return twice(doubler, into, renamed, node.in[1],
                     top_bit(doubler, into, renamed, node.in[0]));
    }
    if (node.op != IR_ADD && node.op != IR_SUB)
        return renamed[old];
    for (int i = 0; i < 3; i++)
        node.in[i] = as_carry(doubler, renamed[node.in[i]]);
    ValuePair results = ir_build(into, node);
    return is_second ? results.high : results.low;
}

const Region *chain_doublings(const Region *region) {
    int count = region->nodes.count;
    Doubler doubler = {region, ir_use_counts(region), NEW_ARRAY(region->ws, bool, count),
                       NEW_ARRAY(region->ws, bool, count),
                       .doubled = workspace_ints(region->ws, count, NO_VALUE)};
    bool has_doubling = false;
    for (Value value = 0; value < count; value++) {
        const Node *node = ir_node(region, value);
        bool takes_top_bit = (node->op == IR_SHR || node->op == IR_SHRD) && node->imm == TOP_BIT;
        bool compares_double =
            node->op == IR_SUB && shifted_word(region, node->in[0], IR_SHL, 1) == node->in[1];
        if (takes_top_bit || compares_double || multiplies_for_top_bit(&doubler, value))
            doubler.passes_top_bit[node->in[compares_double]] = true;
        int side = doubled_side(region, &doubler.bounds, node);
        if (side >= 0)
            doubler.takes_low_bit[ir_node(region, node->in[side])->in[0]] = true;
        bool joins_top_bit = takes_top_bit && node->op == IR_SHRD;
        if (joins_top_bit)
            doubler.takes_low_bit[node->in[1]] = true;
        has_doubling |= side >= 0 || joins_top_bit || multiplies_for_top_bit(&doubler, value);
    }
    return has_doubling ? ir_rebuild(region, respell_doubling, &doubler) : region;
}
