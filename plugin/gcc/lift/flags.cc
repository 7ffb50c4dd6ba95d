// Lifts what sets and tests the flags.
//
// What a condition means depends on its CC mode (see put_condition_code in GCC): `eq` on CCCmode is
// the carry flag, and on CCOmode overflow. So only the producers, modes and conditions that are
// listed here are accepted.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/lift.h"

namespace dualcarry {
namespace {

constexpr char unknown_producer[] = "an unusual way to set the flags";
constexpr char unknown_test[] = "an unusual test of the flags";

// In these modes, the conditions that GCC allows mean what they say about the compared operands.
bool is_comparison_mode(machine_mode mode) {
    return mode == CCmode || mode == CCZmode || mode == CCGCmode || mode == CCGOCmode ||
           mode == CCNOmode;
}

bool is_carry_test(const_rtx x) {
    return is_flags_test(x) && GET_CODE(x) == LTU;
}

// From GCC 13, the carry of neg is an unspec.
rtx with_plain_inequality(rtx source) {
#if BUILDING_GCC_MAJOR >= 13
    if (GET_CODE(source) == UNSPEC && XINT(source, 1) == UNSPEC_CC_NE && XVECLEN(source, 0) == 2)
        return gen_rtx_NE(CCCmode, XVECEXP(source, 0, 0), XVECEXP(source, 0, 1));
#endif
    return source;
}

} // namespace

// (compare (plus a b) a), or the same against b.
Value Lifter::carry_of_addition(rtx left, rtx right) {
    const machine_mode mode = GET_MODE(left);
    rtx a = XEXP(left, 0);
    rtx b = XEXP(left, 1);
    if (!(REG_P(a) || MEM_P(a)) || !(rtx_equal_p(right, a) || rtx_equal_p(right, b)))
        return give_up(unknown_producer);
    if (mode == DImode)
        return sum(left, mode).high;

    const Value narrow_a = word(a, mode);
    const Value narrow_b = word(b, mode);
    if (obstacle)
        return narrow_a;
    const int bits = bits_of(mode);
    const Value wide_a = arithmetic.zero_extend(narrow_a, bits);
    // This is how a carry that was kept in a byte gets back into the flag.
    if (b == constm1_rtx)
        return arithmetic.is_nonzero(wide_a);
    const Value total = arithmetic.add(wide_a, arithmetic.zero_extend(narrow_b, bits));
    return ir_shift(region, IR_SHR, total, bits);
}

// (compare (zero_extend x) (plus (zero_extend b) carry)) in TImode, where b may be a constant.
// For adc, x is the sum carry + a + b. For sbb, x is what b and the carry are taken from.
Value Lifter::carry_of_chain(rtx left, rtx right) {
    const int side = is_carry_test(XEXP(right, 0)) ? 0 : 1;
    rtx x = XEXP(left, 0);
    if (GET_MODE(x) != DImode || !is_carry_test(XEXP(right, side)))
        return give_up(unknown_producer);
    const Value carry = condition_value(XEXP(right, side));
    const Words b = words(XEXP(right, 1 - side), TImode);
    if (!ir_is_const(region, b[1], 0))
        return give_up(unknown_producer);
    if (REG_P(x) || MEM_P(x))
        return ir_sub(region, word(x, DImode), b[0], carry).high;

    if (GET_CODE(x) != PLUS || GET_CODE(XEXP(x, 0)) != PLUS ||
        !is_carry_test(XEXP(XEXP(x, 0), 0)) || word(XEXP(x, 1), DImode) != b[0])
        return give_up(unknown_producer);
    return sum(x, DImode).high;
}

Value Lifter::carry_from(rtx source) {
    source = with_plain_inequality(source);
    if (GET_CODE(source) != NE && GET_CODE(source) != COMPARE)
        return give_up(unknown_producer);
    rtx left = XEXP(source, 0);
    rtx right = XEXP(source, 1);
    // neg carries unless its operand is zero.
    if (GET_CODE(source) == NE && right == const0_rtx && (REG_P(left) || MEM_P(left))) {
        const Value a = word(left, GET_MODE(left));
        return obstacle ? a
                        : arithmetic.is_nonzero(arithmetic.zero_extend(a, bits_of(GET_MODE(left))));
    }
    if (GET_CODE(source) == COMPARE && GET_CODE(left) == PLUS)
        return carry_of_addition(left, right);
    if (GET_CODE(source) == COMPARE && GET_CODE(left) == ZERO_EXTEND && GET_CODE(right) == PLUS)
        return carry_of_chain(left, right);
    return give_up(unknown_producer);
}

Lifter::Flags Lifter::flags_from(rtx source, machine_mode mode) {
    if (mode == CCCmode)
        return {mode, carry_from(source)};
    if (!is_comparison_mode(mode) || GET_CODE(source) != COMPARE) {
        give_up(unknown_producer);
        return {};
    }
    const machine_mode compared = GET_MODE(XEXP(source, 0));
    const Value left = word(XEXP(source, 0), compared);
    const Value right = word(XEXP(source, 1), compared);
    return {mode, NO_VALUE, left, right, bits_of(compared)};
}

Lifter::Condition Lifter::comparison(rtx_code code, machine_mode mode) {
    const bool negated = code == EQ || code == GEU || code == LEU || code == GE || code == LE;
    const int bits = flags.bits;
    Value left = flags.left;
    Value right = flags.right;
    if (code == GTU || code == LEU || code == GT || code == LE)
        std::swap(left, right);
    const auto both = [&](auto is_allowed) { return is_allowed(mode) && is_allowed(flags.mode); };

    if ((code == EQ || code == NE) && both(is_comparison_mode)) {
        const Value difference = arithmetic.subtract(left, right);
        return {arithmetic.is_nonzero(arithmetic.zero_extend(difference, bits)), negated};
    }
    if ((code == LTU || code == GEU || code == GTU || code == LEU) &&
        both([](machine_mode m) { return m == CCmode; })) {
        left = arithmetic.zero_extend(left, bits);
        return {arithmetic.is_below(left, arithmetic.zero_extend(right, bits)), negated};
    }
    if ((code == LT || code == GE) && ir_is_const(region, right, 0) &&
        both([](machine_mode m) { return is_comparison_mode(m) && m != CCZmode; }))
        return {ir_shift(region, IR_SHR, arithmetic.sign_extend(left, bits), 63), negated};
    if ((code == LT || code == GE || code == GT || code == LE) &&
        both([](machine_mode m) { return m == CCmode || m == CCGCmode || m == CCNOmode; })) {
        // Flipping the sign bits turns signed order into unsigned order.
        const Value sign = arithmetic.constant(UINT64_C(1) << 63);
        left = arithmetic.bitwise(IR_XOR, arithmetic.sign_extend(left, bits), sign);
        right = arithmetic.bitwise(IR_XOR, arithmetic.sign_extend(right, bits), sign);
        return {arithmetic.is_below(left, right), negated};
    }
    return {give_up(unknown_test), false};
}

Lifter::Condition Lifter::condition(rtx test) {
    if (!is_flags_test(test) || flags.mode == VOIDmode)
        return {give_up(unknown_test), false};
    rtx_code code = GET_CODE(test);
    const machine_mode mode = GET_MODE(XEXP(test, 0));
    if (mode == CCCmode && (code == EQ || code == NE))
        code = code == EQ ? LTU : GEU;
    const bool reads_carry = (code == LTU || code == GEU) && (mode == CCmode || mode == CCCmode);
    if (flags.mode != CCCmode)
        return comparison(code, reads_carry ? CCmode : mode);
    return {reads_carry ? flags.carry : give_up(unknown_test), code == GEU};
}

Value Lifter::condition_value(rtx test) {
    const Condition result = condition(test);
    return result.negated ? arithmetic.inverted(result.bit) : result.bit;
}

} // namespace dualcarry
