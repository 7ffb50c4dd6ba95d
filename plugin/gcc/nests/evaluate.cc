// A result is right modulo the width of its type. To widen or compare it takes its range.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/evaluate.h"

namespace dualcarry {
namespace {

constexpr int deepest_invariant = 16;

bool fits_a_word(const_tree type) {
    return (INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) <= 64) ||
           (POINTER_TYPE_P(type) && TYPE_PRECISION(type) == 64);
}

Affine times(uint64_t factor, const Affine &value) {
    return Affine{}.plus(factor, value);
}

// The differences for which the comparison holds; for NE_EXPR, those for which it does not.
Range range_for(tree_code code) {
    const Wide least = code == LT_EXPR || code == LE_EXPR ? -without_end : code == GT_EXPR;
    const Wide most = code == GT_EXPR || code == GE_EXPR ? without_end : -Wide{code == LT_EXPR};
    return {least, most};
}

bool holds_for(tree_code code, Wide difference) {
    const Range range = range_for(code);
    difference = std::clamp(difference, -without_end, without_end);
    return (difference >= range.least && difference <= range.most) != (code == NE_EXPR);
}

bool can_be_pointed_to(tree object) {
    return (VAR_P(object) && !DECL_HARD_REGISTER(object) && !DECL_THREAD_LOCAL_P(object)) ||
           TREE_CODE(object) == PARM_DECL;
}

} // namespace

Evaluator::Result Evaluator::value_of(Use use) {
    tree value = use.value;
    if (!value || !fits_a_word(TREE_TYPE(value)))
        return {};
    if (TREE_CODE(value) == INTEGER_CST)
        return Affine{TREE_INT_CST_LOW(value)};
    if (TREE_CODE(value) == SSA_NAME)
        return of_name(use);
    if (!EXPR_P(value) || TREE_OPERAND_LENGTH(value) > 3)
        return {};
    Operation operation = {TREE_CODE(value), TREE_TYPE(value), use.trip, {}, true};
    for (int i = 0; i < TREE_OPERAND_LENGTH(value); i++)
        operation.operands[i] = TREE_OPERAND(value, i);
    return of_operation(operation);
}

Evaluator::Result Evaluator::address_of(Use reference) {
    poly_int64 size;
    poly_int64 position;
    tree offset;
    machine_mode mode;
    int is_unsigned;
    int is_reversed = 0;
    int is_volatile = 0;
    tree object = get_inner_reference(reference.value, &size, &position, &offset, &mode,
                                      &is_unsigned, &is_reversed, &is_volatile);
    if (is_reversed || position.to_constant() % 8 != 0 ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(object))))
        return {};
    Result address;
    if (TREE_CODE(object) == MEM_REF)
        address = value_of({reference.trip, TREE_OPERAND(object, 0)});
    else if (can_be_pointed_to(object))
        address = unknowns.invariant(build_fold_addr_expr(object));
    const Result more = offset ? value_of({reference.trip, offset}) : Affine{};
    if (!address || !more)
        return {};
    address->constant += position.to_constant() / 8;
    if (TREE_CODE(object) == MEM_REF)
        address->constant += TREE_INT_CST_LOW(TREE_OPERAND(object, 1));
    return address->plus(1, *more);
}

Evaluator::Result Evaluator::of_name(Use name) {
    const TripValues::Key key = values.key_of(name);
    if (const auto found = known.find(key); found != known.end())
        return found->second;
    if (!is_defined_in(values.loop, name.value))
        return known[key] = of_invariant(name.value);
    const Definition definition = values.definition_of(name);
    Result result;
    if (definition.is_input)
        result = of_counter(as_a<gphi *>(SSA_NAME_DEF_STMT(name.value)));
    else if (definition.alias)
        result = value_of(*definition.alias);
    else if (definition.statement)
        result = of_statement(name.trip, definition.statement, true);
    return known[key] = result;
}

// What cannot be worked out is an unknown. But a count that is widened may yet be, given its
// length.
Evaluator::Result Evaluator::of_invariant(tree name) {
    gimple *definition = SSA_NAME_DEF_STMT(name);
    tree from =
        gimple_assign_cast_p(definition) ? TREE_TYPE(gimple_assign_rhs1(definition)) : nullptr;
    const bool widens =
        from && fits_a_word(from) && TYPE_PRECISION(from) < TYPE_PRECISION(TREE_TYPE(name));
    if (depth_outside < deepest_invariant && is_pure(definition)) {
        const auto known_before = known;
        const std::set<int> bounded_before = unknowns.bounded;
        depth_outside++;
        Result result = of_statement(0, definition, widens);
        depth_outside--;
        if (result || (widens && !unknowns.has_length()))
            return result;
        // Its operands may be secret, and nothing rests on them now.
        if (std::exchange(unknowns.bounded, bounded_before) != bounded_before)
            known = known_before;
    }
    return SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name) ? Result{} : unknowns.invariant(name);
}

Evaluator::Result Evaluator::of_counter(gphi *phi) {
    affine_iv counter;
    if (!simple_iv(values.loop, values.loop, gimple_phi_result(phi), &counter, false))
        return {};
    const Result first =
        value_of({0, PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(values.loop))});
    const auto step = static_cast<uint64_t>(
        sext_hwi(TREE_INT_CST_LOW(counter.step), TYPE_PRECISION(TREE_TYPE(counter.step))));
    return first ? first->plus(step, unknowns.trips()) : first;
}

Evaluator::Result Evaluator::of_statement(int trip, const gimple *stmt, bool may_assume) {
    if (!is_gimple_assign(stmt))
        return {};
    if (gimple_assign_single_p(stmt))
        return value_of({trip, gimple_assign_rhs1(stmt)});
    return of_operation(
        {gimple_assign_rhs_code(stmt),
         TREE_TYPE(gimple_assign_lhs(stmt)),
         trip,
         {gimple_assign_rhs1(stmt), gimple_assign_rhs2(stmt), gimple_assign_rhs3(stmt)},
         may_assume});
}

std::optional<Exact> Evaluator::exact(const Affine &value, const_tree type, bool may_assume) {
    std::optional<Exact> result;
    if (may_assume || value.follows_from_length())
        result = unknowns.exact(value, type);
    if (result)
        unknowns.rely_on(result->varying);
    else if (may_assume)
        undecided = value;
    return result;
}

Evaluator::Result Evaluator::of_operation(const Operation &operation) {
    auto [code, type, trip, operands, may_assume] = operation;
    if (code == ADDR_EXPR)
        return address_of({trip, operands[0]});
    if (TREE_CODE_CLASS(code) == tcc_comparison) {
        const std::optional<bool> holds = compare(operation);
        return holds && TYPE_UNSIGNED(type) ? Affine{*holds} : Result{};
    }
    if (code == COND_EXPR || code == MIN_EXPR || code == MAX_EXPR)
        return of_choice(operation);
    const bool is_binary = TREE_CODE_CLASS(code) == tcc_binary || truth_value_p(code);
    if (!is_binary && TREE_CODE_CLASS(code) != tcc_unary)
        return {};
    Result first = value_of({trip, operands[0]});
    const Result second = first && operands[1] ? value_of({trip, operands[1]}) : Affine{};
    if (!first || !second)
        return {};
    switch (code) {
    CASE_CONVERT:
    case NON_LVALUE_EXPR: {
        if (TYPE_PRECISION(type) == TYPE_PRECISION(TREE_TYPE(operands[0])))
            return first;
        if (TYPE_PRECISION(type) < TYPE_PRECISION(TREE_TYPE(operands[0])))
            return unknowns.narrowed(*first, TYPE_PRECISION(type));
        const std::optional<Exact> whole = exact(*first, TREE_TYPE(operands[0]), may_assume);
        return whole ? whole->word() : Result{};
    }
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
        return first->plus(1, *second);
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
        return first->plus(-1, *second);
    case NEGATE_EXPR:
        return times(-1, *first);
    case BIT_NOT_EXPR:
        return Affine{UINT64_MAX}.plus(-1, *first);
    default:
        return second->terms.empty() ? of_low_bits(operation, *first, second->constant) : Result{};
    }
}

// The operations with a constant that keep a sum linear, if its terms end in enough zeros.
Evaluator::Result Evaluator::of_low_bits(const Operation &operation, const Affine &first,
                                         uint64_t second) {
    const int precision = TYPE_PRECISION(operation.type);
    const uint64_t all = zext_hwi(UINT64_MAX, precision);
    if (operation.operands[1])
        second = zext_hwi(second, TYPE_PRECISION(TREE_TYPE(operation.operands[1])));
    const uint64_t power = second < static_cast<uint64_t>(precision) ? uint64_t{1} << second : 0;
    const uint64_t factor = first.coefficient(LENGTH_UNKNOWN);
    // The bits that are the same for every length.
    const uint64_t fixed = first.follows_from_length() ? ((factor & -factor) - 1) & all : 0;
    if (operation.may_assume && !first.terms.empty())
        undecided = first;
    switch (operation.code) {
    case MULT_EXPR:
        return times(second, first);
    case LSHIFT_EXPR:
        return power ? times(power, first) : Result{};
    case TRUTH_NOT_EXPR:
        return precision == 1 && fixed ? Affine{~first.constant & 1} : Result{};
    case TRUTH_OR_EXPR:
    case TRUTH_ORIF_EXPR:
    case BIT_IOR_EXPR:
        return precision == 1 && fixed ? Affine{first.constant | second} : Result{};
    case TRUTH_AND_EXPR:
    case TRUTH_ANDIF_EXPR:
        return precision == 1 && fixed ? Affine{first.constant & second} : Result{};
    case BIT_AND_EXPR:
        if ((second & ~fixed) == 0)
            return Affine{first.constant & second};
        if (second == UINT32_MAX && precision == 64) {
            const std::optional<Exact> whole =
                exact(unknowns.narrowed(first, 32), uint32_type_node, true);
            return whole ? whole->word() : Result{};
        }
        return (second | fixed) == all ? Affine{first.constant & second, first.terms} : Result{};
    case RSHIFT_EXPR:
    case EXACT_DIV_EXPR:
    case TRUNC_DIV_EXPR:
    case FLOOR_DIV_EXPR:
    case TRUNC_MOD_EXPR: {
        const uint64_t divisor = operation.code == RSHIFT_EXPR ? power : second;
        const std::optional<Exact> whole =
            pow2p_hwi(divisor) && divisor <= all / 2 && divisor - 1 <= fixed && fixed
                ? exact(first, operation.type, operation.may_assume)
                : std::nullopt;
        const std::optional<Range> range = whole ? unknowns.range_of(*whole) : std::nullopt;
        if (!range || range->least < 0)
            return {};
        const auto rest = static_cast<uint64_t>(whole->constant) & (divisor - 1);
        if (operation.code == TRUNC_MOD_EXPR)
            return Affine{rest};
        const auto slope = static_cast<int64_t>(whole->varying.coefficient(LENGTH_UNKNOWN));
        return Affine{static_cast<uint64_t>((whole->constant - rest) / divisor)}.plus(
            slope / static_cast<int64_t>(divisor), {0, {{LENGTH_UNKNOWN, 1}}});
    }
    default:
        return {};
    }
}

Evaluator::Result Evaluator::of_choice(const Operation &operation) {
    auto [code, type, trip, operands, may_assume] = operation;
    const std::optional<bool> takes_first =
        code == COND_EXPR ? compare({NE_EXPR,
                                     type,
                                     trip,
                                     {operands[0], build_zero_cst(TREE_TYPE(operands[0]))},
                                     may_assume})
                          : compare({code == MIN_EXPR ? LE_EXPR : GE_EXPR,
                                     type,
                                     trip,
                                     {operands[0], operands[1]},
                                     may_assume});
    if (!takes_first)
        return {};
    return value_of({trip, operands[(code == COND_EXPR) + !*takes_first]});
}

// It has the sign of the true difference, if its range is known; for an equality, it is zero
// modulo 2^64 just when that is. Pointers that are ordered lie in one object, and so do not wrap.
std::optional<Exact> Evaluator::difference(const Operation &comparison) {
    const Result first = value_of({comparison.trip, comparison.operands[0]});
    const Result second = first ? value_of({comparison.trip, comparison.operands[1]}) : Result{};
    if (!second)
        return {};
    tree type = TREE_TYPE(comparison.operands[0]);
    const Affine modular = first->plus(-1, *second);
    const bool is_equality = comparison.code == EQ_EXPR || comparison.code == NE_EXPR;
    std::optional<Exact> result;
    if (POINTER_TYPE_P(type) || (is_equality && TYPE_PRECISION(type) == 64)) {
        result = {modular.varying(), static_cast<int64_t>(modular.constant)};
    } else if (const std::optional<Exact> a = exact(*first, type, comparison.may_assume)) {
        if (const std::optional<Exact> b = exact(*second, type, comparison.may_assume))
            result = a->minus(*b);
    }
    if (comparison.may_assume && !modular.terms.empty())
        undecided = modular;
    return result;
}

std::optional<bool> Evaluator::compare(const Operation &comparison) {
    const tree_code code = comparison.code;
    const bool is_equality = code == EQ_EXPR || code == NE_EXPR;
    if (!is_equality && code != LT_EXPR && code != LE_EXPR && code != GT_EXPR && code != GE_EXPR)
        return {};
    const std::optional<Exact> distance = difference(comparison);
    if (!distance || !(comparison.may_assume || distance->varying.follows_from_length()))
        return {};
    const std::optional<Range> range = unknowns.range_of(*distance);
    if (!range || holds_for(code, range->least) != holds_for(code, range->most) ||
        (is_equality && range->least < 0 && range->most > 0))
        return {};
    unknowns.rely_on(distance->varying);
    return holds_for(code, range->least);
}

std::optional<bool> Evaluator::decide(int trip, tree_code code, tree first, tree second) {
    return compare({code, boolean_type_node, trip, {first, second}, true});
}

void Evaluator::reveal_bound(int trip, tree first, tree second) {
    const Result a = value_of({trip, first});
    const Result b = value_of({trip, second});
    Affine distance = a && b ? a->plus(-1, *b) : Affine{};
    // Only the rows can show that what was guessed to be the length is one.
    if (distance.terms.erase(LENGTH_UNKNOWN) || distance.coefficient(TRIPS_UNKNOWN))
        unknowns.reveal(distance);
}

bool Evaluator::rule_out(int trip, tree_code code, tree first, tree second) {
    if (code != EQ_EXPR && code != LT_EXPR && code != LE_EXPR && code != GT_EXPR && code != GE_EXPR)
        return false;
    const std::optional<Exact> distance =
        difference({code, boolean_type_node, trip, {first, second}, true});
    if (!distance || distance->constant < -FARTHEST_IN_BLOCK ||
        distance->constant > FARTHEST_IN_BLOCK)
        return false;
    const Range range = range_for(code);
    unknowns.exclude(distance->varying,
                     {range.least - distance->constant, range.most - distance->constant});
    return true;
}

} // namespace dualcarry
