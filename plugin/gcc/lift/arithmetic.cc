// Builds narrow, signed and double-word operations, leaving out extensions that change nothing.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/arithmetic.h"

namespace dualcarry {
namespace {

uint64_t mask_of(int bits) {
    return UINT64_MAX >> (64 - bits);
}

} // namespace

Arithmetic::Range Arithmetic::range_of_second(const Node &first) const {
    if (first.op == IR_MUL)
        return {};
    for (int i = first.op == IR_ADD ? 0 : 1; i < 3; i++)
        if (ranges[first.in[i]].least >= 0 && ranges[first.in[i]].most <= 1)
            return {0, 1};
    return {0, 2};
}

// The result may exceed a word, in which case it says nothing.
Arithmetic::Range Arithmetic::range_of_node(const Node &node) const {
    Range in[3];
    for (int i = 0; i < ir_ops[node.op].operands; i++)
        in[i] = ranges[node.in[i]];
    const auto &[a, b, c] = in;
    switch (node.op) {
    case IR_CONST:
        return {static_cast<int64_t>(node.imm), static_cast<int64_t>(node.imm)};
    case IR_LOAD:
        return {0, mask_of(8 * node.size)};
    case IR_ADD:
        return {a.least + b.least + c.least, a.most + b.most + c.most};
    case IR_SUB:
        return {a.least - b.most - c.most, a.most - b.least - c.least};
    case IR_SECOND:
        return range_of_second(*ir_node(region, node.in[0]));
    case IR_AND:
        if (a.least >= 0 || b.least >= 0)
            return {0, std::min(a.least >= 0 ? a.most : b.most, b.least >= 0 ? b.most : a.most)};
        [[fallthrough]];
    case IR_OR:
    case IR_XOR: {
        // Bits that copy the sign in both operands do so in the result.
        Wide limit = 1;
        while (std::max(a.most, b.most) >= limit || std::min(a.least, b.least) < -limit)
            limit *= 2;
        return {a.least >= 0 && b.least >= 0 ? 0 : -limit, limit - 1};
    }
    case IR_SHL:
        return {a.least * (Wide{1} << node.imm), a.most * (Wide{1} << node.imm)};
    case IR_SHR:
        return {0, (a.least >= 0 ? a.most : Wide{UINT64_MAX}) >> node.imm};
    case IR_SAR:
        return {a.least >> node.imm, a.most >> node.imm};
    case IR_SELECT:
        return {std::min(b.least, c.least), std::max(b.most, c.most)};
    default:
        return {};
    }
}

Arithmetic::Range Arithmetic::range(Value a) {
    for (auto next = static_cast<Value>(ranges.size()); next <= a; next++) {
        const Range exact = range_of_node(*ir_node(region, next));
        ranges.push_back(exact.least >= INT64_MIN && exact.most <= INT64_MAX ? exact : Range{});
    }
    return ranges[a];
}

bool Arithmetic::lies_in(Value a, Wide least, Wide most) {
    const Range known = range(a);
    return known.least >= least && known.most <= most;
}

Value Arithmetic::constant(uint64_t number) {
    return ir_const(region, number);
}

Value Arithmetic::add(Value a, Value b) {
    return ir_add(region, a, b, constant(0)).low;
}

Value Arithmetic::subtract(Value a, Value b) {
    return ir_sub(region, a, b, constant(0)).low;
}

Value Arithmetic::complement(Value a) {
    return ir_bitwise(region, IR_XOR, a, constant(UINT64_MAX));
}

Value Arithmetic::bitwise(IrOp op, Value a, Value b) {
    return ir_bitwise(region, op, a, b);
}

bool Arithmetic::is_step(Value from, Value to, uint64_t step) const {
    const Node *node = ir_node(region, to);
    if (node->op == IR_CONST)
        return ir_is_const(region, from, node->imm - step) && node->imm <= 1 &&
               node->imm - step <= 1;
    return node->op == IR_ADD && node->in[0] == from && ir_is_const(region, node->in[1], step) &&
           ir_is_const(region, node->in[2], 0);
}

// Adding one under a condition is adding the condition: a carry.
Value Arithmetic::select(Value bit, Value if_set, Value if_clear) {
    if (ir_is_const(region, if_set, UINT64_MAX) && ir_is_const(region, if_clear, 0))
        return subtract(if_clear, bit);
    if (is_step(if_clear, if_set, 1))
        return add(if_clear, bit);
    if (is_step(if_clear, if_set, UINT64_MAX))
        return subtract(if_clear, bit);
    if (is_step(if_set, if_clear, 1))
        return add(if_set, inverted(bit));
    if (is_step(if_set, if_clear, UINT64_MAX))
        return subtract(if_set, inverted(bit));
    return ir_select(region, bit, if_set, if_clear);
}

Value Arithmetic::low_bits(Value a, int bits) {
    for (;;) {
        const Node *node = ir_node(region, a);
        if (node->op != IR_AND && node->op != IR_SAR)
            return a;
        const Node *inner = ir_node(region, node->in[node->op == IR_AND ? 1 : 0]);
        if (node->op == IR_AND && inner->op == IR_CONST && (~inner->imm & mask_of(bits)) == 0)
            a = node->in[0];
        else if (node->op == IR_SAR && inner->op == IR_SHL && inner->imm == node->imm &&
                 node->imm + bits <= 64)
            a = inner->in[0];
        else
            return a;
    }
}

Value Arithmetic::zero_extend(Value a, int bits) {
    uint64_t mask = mask_of(bits);
    if (bits == 64 || lies_in(a, 0, mask))
        return a;
    a = low_bits(a, bits);
    if (lies_in(a, 0, mask))
        return a;
    const Node *node = ir_node(region, a);
    if (node->op == IR_AND && ir_node(region, node->in[1])->op == IR_CONST) {
        mask &= ir_node(region, node->in[1])->imm;
        a = node->in[0];
    }
    return ir_bitwise(region, IR_AND, a, constant(mask));
}

Value Arithmetic::sign_extend(Value a, int bits) {
    const Wide limit = Wide{1} << (bits - 1);
    if (!lies_in(a, -limit, limit - 1))
        a = low_bits(a, bits);
    if (lies_in(a, -limit, limit - 1))
        return a;
    return ir_shift(region, IR_SAR, ir_shift(region, IR_SHL, a, 64 - bits), 64 - bits);
}

Value Arithmetic::sign_mask(Value a) {
    if (lies_in(a, 0, INT64_MAX))
        return constant(0);
    return lies_in(a, -1, 0) ? a : ir_shift(region, IR_SAR, a, 63);
}

Value Arithmetic::inverted(Value bit) {
    return ir_inverted(region, bit);
}

Value Arithmetic::is_nonzero(Value a) {
    return lies_in(a, 0, 1) ? a : is_below(constant(0), a);
}

Value Arithmetic::is_below(Value a, Value b) {
    return ir_sub(region, a, b, constant(0)).high;
}

// sum + factor * upper. The upper word of a signed factor is 0 or -1, which needs no multiply.
Value Arithmetic::add_product(Value sum, Value factor, Value upper) {
    if (lies_in(upper, -1, 0))
        return subtract(sum, ir_bitwise(region, IR_AND, factor, upper));
    return add(sum, ir_mul(region, factor, upper).low);
}

ValuePair Arithmetic::multiply_pairs(ValuePair a, ValuePair b) {
    ValuePair product = ir_mul(region, a.low, b.low);
    product.high = add_product(product.high, a.low, b.high);
    product.high = add_product(product.high, b.low, a.high);
    return product;
}

ValuePair Arithmetic::shift_pair(IrOp op, ValuePair a, int count) {
    if (count == 0)
        return a;
    if (op == IR_SHL && count >= 64)
        return {constant(0), ir_shift(region, op, a.low, count - 64)};
    if (op == IR_SHL)
        return {ir_shift(region, op, a.low, count), ir_shrd(region, a.low, a.high, 64 - count)};
    if (count >= 64)
        return {ir_shift(region, op, a.high, count - 64),
                op == IR_SAR ? sign_mask(a.high) : constant(0)};
    return {ir_shrd(region, a.low, a.high, count), ir_shift(region, op, a.high, count)};
}

} // namespace dualcarry
