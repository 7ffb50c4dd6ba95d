// Lifts integer expressions. Only the bits of a result that its mode covers are meaningful, so an
// operation that lets upper bits reach lower ones extends its operand first.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/lift.h"

namespace dualcarry {
namespace {

IrOp op_for(rtx_code code) {
    switch (code) {
    case AND:
        return IR_AND;
    case IOR:
        return IR_OR;
    case XOR:
        return IR_XOR;
    case ASHIFT:
        return IR_SHL;
    case LSHIFTRT:
        return IR_SHR;
    case ASHIFTRT:
        return IR_SAR;
    default:
        gcc_unreachable();
    }
}

const char *describe(Workspace *ws, const_rtx x) {
    if (GET_CODE(x) == UNSPEC)
        return "a special instruction or address";
    return workspace_format(ws, "the operation '%s'", GET_RTX_NAME(GET_CODE(x)));
}

} // namespace

Value Lifter::word(rtx x, machine_mode mode) {
    if (!SCALAR_INT_MODE_P(mode) || size_of(mode) > 8)
        return give_up("an operand that is not understood");
    return arithmetic.low_bits(words(x, mode)[0], bits_of(mode));
}

// The processor and RTL disagree about counts out of range.
int Lifter::count_below(rtx x, int limit) {
    const machine_mode mode = CONST_INT_P(x) ? DImode : GET_MODE(x);
    Value count = word(x, mode);
    if (!obstacle)
        count = arithmetic.zero_extend(count, bits_of(mode));
    const Node *node = ir_node(region, count);
    if (node->op == IR_CONST && node->imm < static_cast<uint64_t>(limit))
        return static_cast<int>(node->imm);
    give_up("a shift by a variable count");
    return 0;
}

// A PLUS or a MINUS. With a carry nested in it, it is one adc or sbb, and so one node.
ValuePair Lifter::sum(rtx x, machine_mode mode) {
    rtx left = XEXP(x, 0);
    rtx right = XEXP(x, 1);
    rtx carry = const0_rtx;
    if (GET_CODE(left) == GET_CODE(x)) {
        const int side = GET_CODE(x) == PLUS && is_flags_test(XEXP(left, 0)) ? 0 : 1;
        if (is_flags_test(XEXP(left, side))) {
            carry = XEXP(left, side);
            left = XEXP(left, 1 - side);
        }
    }
    const Value a = word(left, mode);
    const Value b = word(right, mode);
    const Value c = word(carry, mode);
    return GET_CODE(x) == PLUS ? ir_add(region, a, b, c) : ir_sub(region, a, b, c);
}

Value Lifter::product(rtx x, machine_mode mode) {
    const Value a = word(XEXP(x, 0), mode);
    const bool by_constant = CONST_INT_P(XEXP(x, 1));
    if (GET_CODE(x) == MULT && by_constant && pow2p_hwi(INTVAL(XEXP(x, 1))))
        return ir_shift(region, IR_SHL, a, exact_log2(UINTVAL(XEXP(x, 1))));
    const Value b = word(XEXP(x, 1), mode);
    has_multiply |= mode == DImode && !by_constant;
    if (GET_CODE(x) == MULT)
        return ir_mul(region, a, b).low;
    if (mode != DImode)
        return give_up(describe(region->ws, x));
    if (GET_CODE(x) == UMUL_HIGHPART)
        return ir_mul(region, a, b).high;
    const ValuePair wide_a = {a, arithmetic.sign_mask(a)};
    const ValuePair wide_b = {b, arithmetic.sign_mask(b)};
    return arithmetic.multiply_pairs(wide_a, wide_b).high;
}

Value Lifter::shift(rtx x, machine_mode mode) {
    const int bits = bits_of(mode);
    const Value a = word(XEXP(x, 0), mode);
    const int count = count_below(XEXP(x, 1), bits);
    switch (GET_CODE(x)) {
    case ASHIFT:
        return ir_shift(region, IR_SHL, a, count);
    case LSHIFTRT:
        return ir_shift(region, IR_SHR, arithmetic.zero_extend(a, bits), count);
    case ASHIFTRT:
        return ir_shift(region, IR_SAR, arithmetic.sign_extend(a, bits), count);
    default:
        if (mode != DImode)
            return give_up(describe(region->ws, x));
        return ir_shrd(region, a, a, GET_CODE(x) == ROTATERT ? count : (64 - count) % 64);
    }
}

// The low word of a ZERO_EXTEND or a SIGN_EXTEND.
Value Lifter::extension(rtx x) {
    const machine_mode from = GET_MODE(XEXP(x, 0));
    const Value narrow = word(XEXP(x, 0), from);
    if (obstacle)
        return narrow;
    return GET_CODE(x) == ZERO_EXTEND ? arithmetic.zero_extend(narrow, bits_of(from))
                                      : arithmetic.sign_extend(narrow, bits_of(from));
}

Value Lifter::bit_field(rtx x) {
    rtx whole = XEXP(x, 0);
    if (MEM_P(whole) || !CONST_INT_P(XEXP(x, 1)) || !CONST_INT_P(XEXP(x, 2)))
        return give_up(describe(region->ws, x));
    const int64_t bits = INTVAL(XEXP(x, 1));
    const int64_t position = INTVAL(XEXP(x, 2));
    const Value a = word(whole, GET_MODE(whole));
    if (obstacle || bits < 1 || position < 0 || position + bits > bits_of(GET_MODE(whole)))
        return give_up(describe(region->ws, x));
    const Value field = ir_shift(region, IR_SHR, a, static_cast<int>(position));
    return GET_CODE(x) == ZERO_EXTRACT ? arithmetic.zero_extend(field, static_cast<int>(bits))
                                       : arithmetic.sign_extend(field, static_cast<int>(bits));
}

// The word of x that starts at the given byte.
Value Lifter::part(rtx x, int byte) {
    const Words whole = words(x, GET_MODE(x));
    if (byte % 8 != 0 || byte / 8 >= static_cast<int>(whole.size()))
        return give_up("an operand that is not understood");
    return whole[byte / 8];
}

// An operation in a mode of at most one word.
Value Lifter::operation(rtx x, machine_mode mode) {
    if (is_flags_test(x))
        return condition_value(x);
    switch (GET_CODE(x)) {
    case CONST:
        return word(XEXP(x, 0), mode);
    case SYMBOL_REF: {
        const Value address = mode == DImode ? memory.symbol_address(x) : NO_VALUE;
        return address != NO_VALUE ? address : give_up("a special instruction or address");
    }
    case PLUS:
    case MINUS:
        return sum(x, mode).low;
    case NEG:
        return arithmetic.subtract(arithmetic.constant(0), word(XEXP(x, 0), mode));
    case NOT:
        return arithmetic.complement(word(XEXP(x, 0), mode));
    case AND:
    case IOR:
    case XOR: {
        const Value a = word(XEXP(x, 0), mode);
        return arithmetic.bitwise(op_for(GET_CODE(x)), a, word(XEXP(x, 1), mode));
    }
    case MULT:
    case UMUL_HIGHPART:
    case SMUL_HIGHPART:
        return product(x, mode);
    case ASHIFT:
    case LSHIFTRT:
    case ASHIFTRT:
    case ROTATE:
    case ROTATERT:
        return shift(x, mode);
    case ZERO_EXTEND:
    case SIGN_EXTEND:
        return extension(x);
    case ZERO_EXTRACT:
    case SIGN_EXTRACT:
        return bit_field(x);
    case TRUNCATE:
        return part(XEXP(x, 0), 0);
    case SUBREG:
        return part(SUBREG_REG(x), static_cast<int>(SUBREG_BYTE(x).to_constant()));
    case IF_THEN_ELSE: {
        const Condition test = condition(XEXP(x, 0));
        const Value if_set = word(XEXP(x, test.negated ? 2 : 1), mode);
        return arithmetic.select(test.bit, if_set, word(XEXP(x, test.negated ? 1 : 2), mode));
    }
    default:
        return give_up(describe(region->ws, x));
    }
}

// An operation in TImode. GCC has split all but these into words by now.
ValuePair Lifter::pair(rtx x) {
    switch (GET_CODE(x)) {
    case ZERO_EXTEND:
    case SIGN_EXTEND: {
        const Value low = extension(x);
        return {low,
                GET_CODE(x) == SIGN_EXTEND ? arithmetic.sign_mask(low) : arithmetic.constant(0)};
    }
    case MULT: {
        const Words a = words(XEXP(x, 0), TImode);
        const Words b = words(XEXP(x, 1), TImode);
        has_multiply = true;
        return arithmetic.multiply_pairs({a[0], a[1]}, {b[0], b[1]});
    }
    case ASHIFT:
    case LSHIFTRT:
    case ASHIFTRT: {
        const Words a = words(XEXP(x, 0), TImode);
        return arithmetic.shift_pair(op_for(GET_CODE(x)), {a[0], a[1]},
                                     count_below(XEXP(x, 1), 128));
    }
    default: {
        const Value nothing = give_up(describe(region->ws, x));
        return {nothing, nothing};
    }
    }
}

} // namespace dualcarry
