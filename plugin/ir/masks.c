// SPDX-License-Identifier: GPL-3.0-or-later
// A bitwise operation works on each position alone. So a word whose upper bits are all alike is
// known by two bits, its lowest and its highest, and such words are closed under logic.
#include "ir/masks.h"

#include "support/word-size.h"

// New values. For any other word both are NO_VALUE.
typedef struct {
    Value lowest, upper;
} Bits;

typedef struct {
    const Region *region;
    const uint64_t *max; // by old value
    Bits *bits;          // by old value
} Narrower;

static const Bits NO_BITS = {NO_VALUE, NO_VALUE};

static Bits mask_of(Value bit) {
    return (Bits){bit, bit};
}

static Value logic_on_bits(Region *into, IrOp op, Value a, Value b) {
    if (ir_is_const(into, a, 1) && !ir_is_const(into, b, 1))
        return logic_on_bits(into, op, b, a);
    if (!ir_is_const(into, b, 1))
        return ir_bitwise(into, op, a, b);
    return op == IR_AND ? a : op == IR_OR ? b : ir_inverted(into, a);
}

static Bits bits_of(const Narrower *narrower, Region *into, const Value *renamed, Value old) {
    const Region *region = narrower->region;
    const Node *node = ir_node(region, old);
    const Value *in = node->in;
    if (ir_is_bitwise(node->op)) {
        Bits a = narrower->bits[in[0]];
        Bits b = narrower->bits[in[1]];
        if (a.lowest != NO_VALUE && b.lowest != NO_VALUE) {
            Value lowest = logic_on_bits(into, node->op, a.lowest, b.lowest);
            return (Bits){lowest, logic_on_bits(into, node->op, a.upper, b.upper)};
        }
    }
    if (narrower->max[old] <= 1)
        return (Bits){renamed[old], ir_const(into, 0)};
    if (ir_is_const(region, old, WORD_MAX))
        return mask_of(ir_const(into, 1));
    if (node->op == IR_SAR && node->imm == TOP_BIT)
        return mask_of(ir_shift(into, IR_SHR, renamed[in[0]], TOP_BIT));
    if ((node->op != IR_ADD && node->op != IR_SUB) || !ir_is_const(region, in[2], 0))
        return NO_BITS;
    if (node->op == IR_SUB && ir_is_const(region, in[0], 0) && narrower->max[in[1]] <= 1)
        return mask_of(renamed[in[1]]);
    if (narrower->max[in[0]] <= 1 && ir_is_const(region, in[1], node->op == IR_ADD ? WORD_MAX : 1))
        return mask_of(ir_inverted(into, renamed[in[0]]));
    return NO_BITS;
}

static Value respell_mask(void *context, Region *into, const Value *renamed, Value old) {
    const Narrower *narrower = context;
    const Node *node = ir_node(narrower->region, old);
    Bits bits = narrower->bits[old] = bits_of(narrower, into, renamed, old);
    Value zero = ir_const(into, 0);
    if (ir_is_bitwise(node->op) && bits.lowest != NO_VALUE) {
        if (bits.upper == zero)
            return bits.lowest;
        if (bits.upper == bits.lowest)
            return ir_sub(into, zero, bits.lowest, zero).low;
    }
    // The top bit of a formula may be a carry, wherever GCC has moved it.
    if (ir_ops[node->op].operands && ir_is_bitwise(ir_node(narrower->region, node->in[0])->op)) {
        if (node->op == IR_SAR && node->imm == TOP_BIT)
            return ir_sub(into, zero, bits.lowest, zero).low;
        if (node->op == IR_AND &&
            ir_is_const(narrower->region, node->in[1], UINT64_C(1) << TOP_BIT))
            return ir_shift(into, IR_SHL, ir_shift(into, IR_SHR, renamed[node->in[0]], TOP_BIT),
                            TOP_BIT);
    }
    // These read only the lowest bit of one operand.
    int side = node->op == IR_SHRD;
    bool reads_lowest = node->op == IR_SELECT || (node->op == IR_SHRD && node->imm == 1) ||
                        (node->op == IR_SHL && node->imm == TOP_BIT);
    if (!reads_lowest || narrower->bits[node->in[side]].lowest == NO_VALUE)
        return renamed[old];
    Node narrowed = *node;
    for (int i = 0; i < ir_ops[node->op].operands; i++)
        narrowed.in[i] = i == side ? narrower->bits[node->in[i]].lowest : renamed[node->in[i]];
    return ir_build(into, narrowed).low;
}

const Region *narrow_masks(const Region *region) {
    Narrower narrower = {region, ir_greatest_values(region),
                         NEW_ARRAY(region->ws, Bits, region->nodes.count)};
    for (Value value = 0; value < region->nodes.count; value++)
        narrower.bits[value] = NO_BITS;
    return ir_rebuild(region, respell_mask, &narrower);
}
