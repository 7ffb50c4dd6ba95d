// Lifts the integer expressions of a loop's body. Branches within a trip become selects: their arms
// access no memory, and no operation of the IR can trap.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/lift.h"

namespace dualcarry {
namespace {

constexpr char not_understood[] = "an operation that is not understood";

// GCC hoists the halves of an invariant factor, but the algebra must see them made.
bool takes_half(const gimple *definition) {
    if (!is_gimple_assign(definition))
        return false;
    const tree_code code = gimple_assign_rhs_code(definition);
    tree from = TREE_TYPE(gimple_assign_rhs1(definition));
    tree to = TREE_TYPE(gimple_assign_lhs(definition));
    if (!INTEGRAL_TYPE_P(from) || !is_liftable(from) || is_double_word(from))
        return false;
    if (CONVERT_EXPR_CODE_P(code))
        return TYPE_PRECISION(from) == 32 || TYPE_PRECISION(to) == 32;
    tree second = gimple_assign_rhs2(definition);
    if (!second || !tree_fits_uhwi_p(second))
        return false;
    return code == BIT_AND_EXPR
               ? tree_to_uhwi(second) == UINT32_MAX
               : (code == RSHIFT_EXPR || code == LSHIFT_EXPR) && tree_to_uhwi(second) == 32;
}

IrOp bitwise_op(tree_code code) {
    return code == BIT_AND_EXPR ? IR_AND : code == BIT_IOR_EXPR ? IR_OR : IR_XOR;
}

} // namespace

LoopLifter::LoopWords LoopLifter::nothing(const char *what) {
    return {give_up(what), give_up(what)};
}

LoopLifter::LoopWords LoopLifter::words(tree operand) {
    if (!is_liftable(TREE_TYPE(operand)))
        return nothing("a value that is no integer");
    if (TREE_CODE(operand) == INTEGER_CST) {
        const wide_int bits = wide_int::from(wi::to_wide(operand), 128, UNSIGNED);
        const Value low = arithmetic.constant(wi::extract_uhwi(bits, 0, 64));
        return {low, is_double_word(TREE_TYPE(operand))
                         ? arithmetic.constant(wi::extract_uhwi(bits, 64, 64))
                         : NO_VALUE};
    }
    if (TREE_CODE(operand) != SSA_NAME || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(operand))
        return nothing(not_understood);
    if (!values.count(operand)) {
        LoopWords value = define(operand);
        if (!is_double_word(TREE_TYPE(operand)))
            value.high = NO_VALUE;
        values[operand] = value;
    }
    return values[operand];
}

LoopLifter::LoopWords LoopLifter::define(tree name) {
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (shape.hoisted(name) && !(multiplies_halves && takes_half(definition)))
        return invariant_words(name);
    if (auto *phi = dyn_cast<gphi *>(definition)) {
        if (gimple_bb(phi) != shape.loop->header)
            return join(phi);
        return carried_words(name, PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(shape.loop)));
    }
    if (!is_gimple_assign(definition) || gimple_vuse(definition))
        return nothing(is_gimple_call(definition) ? "a call" : not_understood);
    // As under -ftrapv.
    if (gimple_could_trap_p(definition))
        return nothing(not_understood);

    const tree_code code = gimple_assign_rhs_code(definition);
    tree first = gimple_assign_rhs1(definition);
    tree second = gimple_assign_rhs2(definition);
    if (code == REALPART_EXPR || code == IMAGPART_EXPR)
        return part_of_overflow(code, TREE_OPERAND(first, 0));
    if (code == COND_EXPR) {
        const Value bit = condition(first);
        const LoopWords if_set = words(second);
        return choose(bit, if_set, words(gimple_assign_rhs3(definition)));
    }
    if (gimple_num_ops(definition) == 2)
        return unary(code, first);
    return gimple_num_ops(definition) == 3 ? binary(code, first, second) : nothing(not_understood);
}

Value LoopLifter::extended(Value low, const_tree type) {
    const int bits = std::min<int>(TYPE_PRECISION(type), 64);
    if (bits == 64)
        return low;
    return TYPE_UNSIGNED(type) ? arithmetic.zero_extend(low, bits)
                               : arithmetic.sign_extend(low, bits);
}

Value LoopLifter::word(tree operand) {
    const Value low = words(operand).low;
    return obstacle ? low : extended(low, TREE_TYPE(operand));
}

ValuePair LoopLifter::pair(tree operand) {
    const LoopWords value = words(operand);
    if (value.high != NO_VALUE)
        return value;
    const Value low = word(operand);
    return {low,
            TYPE_UNSIGNED(TREE_TYPE(operand)) ? arithmetic.constant(0) : arithmetic.sign_mask(low)};
}

// Most operations work on pairs. For a narrow result the high word is then dead.
LoopLifter::LoopWords LoopLifter::unary(tree_code code, tree operand) {
    const Value zero = arithmetic.constant(0);
    const ValuePair a = pair(operand);
    switch (code) {
    CASE_CONVERT:
    case SSA_NAME:
    case INTEGER_CST:
        return a;
    case NEGATE_EXPR:
        return sum(IR_SUB, {zero, zero}, a);
    case BIT_NOT_EXPR:
        if (TYPE_PRECISION(TREE_TYPE(operand)) == 1 && TYPE_UNSIGNED(TREE_TYPE(operand)))
            return {arithmetic.inverted(a.low), NO_VALUE};
        return {arithmetic.complement(a.low), arithmetic.complement(a.high)};
    default:
        return nothing(not_understood);
    }
}

ValuePair LoopLifter::sum(IrOp op, ValuePair a, ValuePair b, Value *carry) {
    const auto step = op == IR_ADD ? ir_add : ir_sub;
    const ValuePair low = step(region, a.low, b.low, arithmetic.constant(0));
    const ValuePair high = step(region, a.high, b.high, low.high);
    if (carry)
        *carry = high.high;
    return {low.low, high.low};
}

// A row needs its multiplier in a register anyway, so a constant one becomes an invariant.
ValuePair LoopLifter::factor(tree operand) {
    if (TREE_CODE(operand) == INTEGER_CST && is_double_word(TREE_TYPE(operand)) &&
        tree_fits_uhwi_p(operand) && !integer_pow2p(operand))
        return {invariant(as_word(operand)), arithmetic.constant(0)};
    return pair(operand);
}

LoopLifter::LoopWords LoopLifter::binary(tree_code code, tree first, tree second) {
    if (TREE_CODE_CLASS(code) == tcc_comparison)
        return {comparison(code, first, second), NO_VALUE};
    if (code == LSHIFT_EXPR || code == RSHIFT_EXPR)
        return shift(code, first, second);
    const ValuePair a = pair(first);
    const ValuePair b = code == MULT_EXPR ? factor(second) : pair(second);
    switch (code) {
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
        return sum(IR_ADD, a, b);
    case MINUS_EXPR:
        return sum(IR_SUB, a, b);
    case MULT_EXPR:
        return arithmetic.multiply_pairs(a, b);
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
        return {arithmetic.bitwise(bitwise_op(code), a.low, b.low),
                arithmetic.bitwise(bitwise_op(code), a.high, b.high)};
    case MIN_EXPR:
        return choose(comparison(LT_EXPR, first, second), a, b);
    case MAX_EXPR:
        return choose(comparison(LT_EXPR, first, second), b, a);
    default:
        return nothing(not_understood);
    }
}

LoopLifter::LoopWords LoopLifter::shift(tree_code code, tree operand, tree count) {
    tree type = TREE_TYPE(operand);
    if (!is_liftable(type) || !tree_fits_uhwi_p(count) ||
        tree_to_uhwi(count) >= TYPE_PRECISION(type))
        return nothing("a shift by a variable count");
    const IrOp op = code == LSHIFT_EXPR ? IR_SHL : TYPE_UNSIGNED(type) ? IR_SHR : IR_SAR;
    const int bits = static_cast<int>(tree_to_uhwi(count));
    if (is_double_word(type))
        return arithmetic.shift_pair(op, pair(operand), bits);
    return {ir_shift(region, op, word(operand), bits), NO_VALUE};
}

Value LoopLifter::comparison(tree_code code, tree first, tree second) {
    ValuePair a = pair(first);
    ValuePair b = pair(second);
    if (obstacle)
        return a.low;
    const bool is_double = is_double_word(TREE_TYPE(first));
    if (code == EQ_EXPR || code == NE_EXPR) {
        const ValuePair difference = sum(IR_SUB, a, b);
        const Value differ = arithmetic.is_nonzero(
            is_double ? arithmetic.bitwise(IR_OR, difference.low, difference.high)
                      : difference.low);
        return code == NE_EXPR ? differ : arithmetic.inverted(differ);
    }
    if (code != LT_EXPR && code != GT_EXPR && code != LE_EXPR && code != GE_EXPR)
        return give_up(not_understood);

    if (code == GT_EXPR || code == LE_EXPR)
        std::swap(a, b);
    Value &top_of_a = is_double ? a.high : a.low;
    Value &top_of_b = is_double ? b.high : b.low;
    Value below;
    if (!TYPE_UNSIGNED(TREE_TYPE(first)) && ir_is_const(region, b.low, 0) &&
        ir_is_const(region, b.high, 0)) {
        below = ir_shift(region, IR_SHR, top_of_a, 63);
        return code == LT_EXPR || code == GT_EXPR ? below : arithmetic.inverted(below);
    }
    // Flipping the sign bits turns signed order into unsigned order.
    for (Value *top : {&top_of_a, &top_of_b})
        if (!TYPE_UNSIGNED(TREE_TYPE(first)))
            *top = arithmetic.bitwise(IR_XOR, *top, arithmetic.constant(UINT64_C(1) << 63));
    if (is_double)
        sum(IR_SUB, a, b, &below);
    else
        below = arithmetic.is_below(a.low, b.low);
    return code == LT_EXPR || code == GT_EXPR ? below : arithmetic.inverted(below);
}

Value LoopLifter::condition(tree test) {
    if (COMPARISON_CLASS_P(test))
        return comparison(TREE_CODE(test), TREE_OPERAND(test, 0), TREE_OPERAND(test, 1));
    return comparison(NE_EXPR, test, build_zero_cst(TREE_TYPE(test)));
}

// `if (carry) x++` adds the carry.
Value LoopLifter::choose_word(Value bit, Value if_set, Value if_clear) {
    const Address set = ir_address(region, if_set);
    const Address clear = ir_address(region, if_clear);
    if (set.base == clear.base && set.offset - clear.offset == 1)
        return arithmetic.add(if_clear, bit);
    if (set.base == clear.base && set.offset - clear.offset == -1)
        return arithmetic.add(if_set, arithmetic.inverted(bit));
    return arithmetic.select(bit, if_set, if_clear);
}

LoopLifter::LoopWords LoopLifter::choose(Value bit, LoopWords if_set, LoopWords if_clear) {
    const Value low = choose_word(bit, if_set.low, if_clear.low);
    if (if_set.high == NO_VALUE || if_clear.high == NO_VALUE)
        return {low, NO_VALUE};
    return {low, choose_word(bit, if_set.high, if_clear.high)};
}

// Whether a trip that reaches `top`, which dominates the block, reaches that too.
Value LoopLifter::is_reached(basic_block block, basic_block top) {
    if (const auto known = reached_from.find({block, top}); known != reached_from.end())
        return known->second;
    Value reached = arithmetic.constant(block == top);
    edge incoming;
    edge_iterator iterator;
    if (block != top)
        FOR_EACH_EDGE (incoming, iterator, block->preds)
            reached = arithmetic.bitwise(IR_OR, reached, is_taken(incoming, top));
    return reached_from[{block, top}] = reached;
}

// The same for an edge.
Value LoopLifter::is_taken(edge way, basic_block top) {
    basic_block from = way->src;
    const Value reached = is_reached(from, top);
    if (single_succ_p(from) || loop_exits_from_bb_p(shape.loop, from))
        return reached;
    const auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(from)));
    if (!test)
        return give_up("a switch");
    Value holds = comparison(gimple_cond_code(test), gimple_cond_lhs(test), gimple_cond_rhs(test));
    if (way->flags & EDGE_FALSE_VALUE)
        holds = arithmetic.inverted(holds);
    return ir_is_const(region, reached, 1) ? holds : arithmetic.bitwise(IR_AND, reached, holds);
}

LoopLifter::LoopWords LoopLifter::join(gphi *phi) {
    basic_block top = get_immediate_dominator(CDI_DOMINATORS, gimple_bb(phi));
    LoopWords joined = words(gimple_phi_arg_def(phi, 0));
    for (unsigned i = 1; i < gimple_phi_num_args(phi); i++) {
        const Value bit = is_taken(gimple_phi_arg_edge(phi, i), top);
        joined = choose(bit, words(gimple_phi_arg_def(phi, i)), joined);
    }
    return joined;
}

// Of __builtin_add_overflow and its kin, on unsigned words or double words.
LoopLifter::LoopWords LoopLifter::part_of_overflow(tree_code code, tree complex) {
    const gimple *call = TREE_CODE(complex) == SSA_NAME ? SSA_NAME_DEF_STMT(complex) : nullptr;
    const bool adds = call && gimple_call_internal_p(call, IFN_ADD_OVERFLOW);
    if (!call || !(adds || gimple_call_internal_p(call, IFN_SUB_OVERFLOW)))
        return nothing(not_understood);
    tree type = TREE_TYPE(TREE_TYPE(complex));
    ValuePair operands[2];
    for (unsigned i = 0; i < 2; i++) {
        tree operand = gimple_call_arg(call, i);
        operands[i] = pair(operand);
        if (obstacle || !tree_expr_nonnegative_p(operand) ||
            TYPE_PRECISION(TREE_TYPE(operand)) > TYPE_PRECISION(type))
            return nothing(not_understood);
    }
    if (!TYPE_UNSIGNED(type) || (TYPE_PRECISION(type) != 64 && !is_double_word(type)))
        return nothing(not_understood);

    const Value zero = arithmetic.constant(0);
    Value carry;
    const ValuePair total = sum(adds ? IR_ADD : IR_SUB, operands[0], operands[1], &carry);
    if (!is_double_word(type))
        carry = (adds ? ir_add : ir_sub)(region, operands[0].low, operands[1].low, zero).high;
    return code == REALPART_EXPR ? total : LoopWords{carry, zero};
}

} // namespace dualcarry
