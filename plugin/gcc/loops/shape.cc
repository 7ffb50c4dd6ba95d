// Where GCC cannot rule out that a narrow counter wraps, the guard does.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/shape.h"

#include "gcc/loops/tidy.h"

namespace dualcarry {
namespace {

// Keeps displacements within 32 bits, however a loop is unrolled.
constexpr int64_t longest_step = 1 << 20;

// A pointer that moves by a word or more has passed all addresses by then.
constexpr uint64_t trips_in_address_space = UINT64_C(1) << 61;

// Bounds the depth to which expressions are followed.
constexpr size_t most_statements = 2000;

bool is_at_most_a_word(tree value) {
    tree type = TREE_TYPE(value);
    return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) && TYPE_PRECISION(type) <= 64;
}

bool is_word(tree value) {
    return is_at_most_a_word(value) && TYPE_PRECISION(TREE_TYPE(value)) == 64;
}

int64_t signed_value(tree constant) {
    return sext_hwi(TREE_INT_CST_LOW(constant), TYPE_PRECISION(TREE_TYPE(constant)));
}

bool touches_memory(basic_block block) {
    for (const gimple *stmt : statements_of(block))
        if (gimple_vuse(stmt) && !gimple_clobber_p(stmt))
            return true;
    return false;
}

// The tests that lead to a remainder loop show that it is short.
std::pair<uint64_t, uint64_t> bounds_of(tree word, gimple *at) {
    gimple_ranger ranger;
    int_range_max range;
    const bool is_known = ranger.range_of_expr(range, word, at) && !range.undefined_p();
    if (!is_known)
        return {0, UINT64_MAX};
    return {range.lower_bound().to_uhwi(), range.upper_bound().to_uhwi()};
}

Evolution combine(tree_code code, Evolution a, Evolution b) {
    if (!a.base || !b.base || (code == MULT_EXPR && (b.step || TREE_CODE(b.base) != INTEGER_CST)))
        return {};
    const auto first = static_cast<uint64_t>(a.step);
    const auto second = static_cast<uint64_t>(b.step);
    const uint64_t step = code == MULT_EXPR   ? first * TREE_INT_CST_LOW(b.base)
                          : code == PLUS_EXPR ? first + second
                                              : first - second;
    return {word_operation(code, a.base, b.base), static_cast<int64_t>(step)};
}

} // namespace

const char *Shape::analyse(class loop *innermost) {
    loop = innermost;
    tidy_loop(*this);
    if (const char *obstacle = count_trips())
        return obstacle;

    // The tests that stay must come out right without the rest of the trip.
    ends_at_exit = std::all_of(exits.begin(), exits.end() - 1, [&](const Exit &exit) {
        return is_counted(gimple_cond_lhs(exit.test)) && is_counted(gimple_cond_rhs(exit.test));
    });
    basic_block first = gimple_bb(exits.front().test);
    size_t statements = 0;
    for (basic_block block : blocks) {
        if (bb_has_abnormal_pred(block) || (block->flags & BB_IRREDUCIBLE_LOOP))
            return "its control flow is irregular";
        statements += statements_of(block).size();
        if (block != first && dominated_by_p(CDI_DOMINATORS, block, first))
            ends_at_exit &= !touches_memory(block);
    }
    for (const Exit &exit : exits)
        most_trips = std::max(most_trips, std::min(exit.most_runs, trips_in_address_space));
    most_trips = std::min(most_trips + ends_at_exit, trips_in_address_space);
    const auto [least, most] = bounds_of(trips(), exits.front().test);
    least_trips = std::max<uint64_t>(least, ends_at_exit);
    most_trips = std::min(most_trips, most);
    return statements > most_statements ? "one trip is too long" : nullptr;
}

// The loop ends at the least of its exits' counts. Ruling out the rare ones by the guard saves
// leaving the last trip to GCC's code for their sake.
const char *Shape::count_trips() {
    std::vector<Exit> all;
    if (const char *obstacle = count_exits(*this, all))
        return obstacle;
    const bool are_all_rare =
        std::all_of(all.begin(), all.end(), [](const Exit &exit) { return exit.is_rare; });
    for (const Exit &exit : all) {
        require(exit.assumptions);
        if (exit.is_rare && !are_all_rare)
            continue;
        exits.push_back(exit);
        latch_runs =
            latch_runs ? word_operation(MIN_EXPR, latch_runs, exit.latch_runs) : exit.latch_runs;
    }
    bool is_after_exits = false;
    for (const Exit &exit : all) {
        if (exit.is_rare && !are_all_rare) {
            ruled_out.push_back(exit);
            require(fold_build2(is_after_exits ? GE_EXPR : GT_EXPR, boolean_type_node,
                                exit.latch_runs, latch_runs));
        }
        is_after_exits |= exit.test == exits.back().test;
    }
    // GCC rounds a count up by a sum, which may wrap for an exit that is never taken. That gives 0.
    if (all.size() > 1)
        require(fold_build2(NE_EXPR, boolean_type_node, latch_runs, word_constant(0)));
    return nullptr;
}

bool Shape::is_reached_after(const gimple *user, use_operand_p use) const {
    const auto *phi = dyn_cast<const gphi *>(user);
    const_edge way = phi ? EDGE_PRED(gimple_bb(phi), PHI_ARG_INDEX_FROM_USE(use)) : nullptr;
    for (const Exit &exit : ruled_out) {
        const_edge out = exit.way();
        if (way == out ||
            (single_pred_p(out->dest) &&
             dominated_by_p(CDI_DOMINATORS, way ? way->src : gimple_bb(user), out->dest)))
            return false;
    }
    return !flow_bb_inside_loop_p(loop, gimple_bb(user));
}

tree Shape::trips() const {
    return word_operation(PLUS_EXPR, latch_runs, word_constant(ends_at_exit));
}

void Shape::require(tree condition) {
    for (tree known : conditions)
        if (operand_equal_p(known, condition, 0))
            return;
    conditions.push_back(condition);
    guard = fold_build2(TRUTH_AND_EXPR, boolean_type_node, guard,
                        fold_convert(boolean_type_node, condition));
}

bool Shape::length_follows_outer_loop() const {
    const class loop *outer = loop_outer(loop);
    std::vector<tree> pending;
    const auto collect = [](tree *part, int *, void *names) {
        if (TREE_CODE(*part) == SSA_NAME)
            static_cast<std::vector<tree> *>(names)->push_back(*part);
        return NULL_TREE;
    };
    tree length = latch_runs;
    if (loop_outer(outer))
        walk_tree(&length, collect, &pending, nullptr);
    for (std::set<tree> seen; !pending.empty();) {
        tree name = pending.back();
        pending.pop_back();
        if (!is_defined_in(outer, name) || !seen.insert(name).second)
            continue;
        gimple *definition = SSA_NAME_DEF_STMT(name);
        if (is_a<gphi *>(definition) && gimple_bb(definition) == outer->header)
            return true;
        if (gimple_vuse(definition))
            continue;
        use_operand_p use;
        ssa_op_iter at;
        FOR_EACH_PHI_OR_STMT_USE(use, definition, at, SSA_OP_USE)
        pending.push_back(USE_FROM_PTR(use));
    }
    return false;
}

void Shape::require_trips(uint64_t least) {
    if (least_trips < least && least <= most_trips)
        require(fold_build2(GE_EXPR, boolean_type_node, trips(), word_constant(least)));
}

// GCC leaves cheap invariants in the loop until later.
tree Shape::hoisted(tree value, int depth) const {
    if (!is_defined_in(loop, value))
        return value;
    auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value));
    if (!definition || depth == 0 || gimple_could_trap_p(definition))
        return NULL_TREE;
    const tree_code code = gimple_assign_rhs_code(definition);
    // The source may never compute it, and so never overflow.
    if (!CONVERT_EXPR_CODE_P(code) && code != MIN_EXPR && code != MAX_EXPR &&
        ANY_INTEGRAL_TYPE_P(TREE_TYPE(value)) && TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(value)))
        return NULL_TREE;
    const gimple_rhs_class kind = get_gimple_rhs_class(code);
    tree first = kind == GIMPLE_UNARY_RHS || kind == GIMPLE_BINARY_RHS
                     ? hoisted(gimple_assign_rhs1(definition), depth - 1)
                     : NULL_TREE;
    if (first && kind == GIMPLE_UNARY_RHS)
        return fold_build1(code, TREE_TYPE(value), first);
    tree second = first ? hoisted(gimple_assign_rhs2(definition), depth - 1) : NULL_TREE;
    return second ? fold_build2(code, TREE_TYPE(value), first, second) : NULL_TREE;
}

bool Shape::runs_in_every_trip(const_basic_block block) const {
    return dominated_by_p(CDI_DOMINATORS, loop->latch, block);
}

Evolution Shape::address_of(tree reference) {
    poly_int64 size;
    poly_int64 position;
    tree offset;
    machine_mode mode;
    int is_unsigned;
    int is_reversed = 0;
    int is_volatile = 0;
    if (may_be_nonaddressable_p(reference))
        return {};
    tree object = get_inner_reference(reference, &size, &position, &offset, &mode, &is_unsigned,
                                      &is_reversed, &is_volatile);
    if (is_reversed || position.to_constant() % 8 != 0 ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(object))))
        return {};

    Evolution address;
    if (TREE_CODE(object) == MEM_REF)
        address = combine(PLUS_EXPR, evolution_of(TREE_OPERAND(object, 0)),
                          {as_word(TREE_OPERAND(object, 1))});
    else if (VAR_P(object) || TREE_CODE(object) == PARM_DECL || TREE_CODE(object) == RESULT_DECL)
        address = {as_word(build_fold_addr_expr(object))};
    address = combine(PLUS_EXPR, address, {word_constant(position.to_constant() / 8)});
    if (offset)
        address = combine(PLUS_EXPR, address, evolution_of(offset));
    return address.step >= -longest_step && address.step <= longest_step ? address : Evolution{};
}

// A narrow value is extended as its type says.
Evolution Shape::evolution_of(tree value) {
    if (!value || !is_at_most_a_word(value))
        return {};
    if (is_gimple_min_invariant(value) ||
        (TREE_CODE(value) == SSA_NAME && !is_defined_in(loop, value)))
        return {as_word(value)};
    if (!is_word(value))
        return widened(value);
    if (TREE_CODE(value) != SSA_NAME) {
        if (!UNARY_CLASS_P(value) && !BINARY_CLASS_P(value))
            return {};
        return of_operation(TREE_CODE(value), TREE_OPERAND(value, 0),
                            BINARY_CLASS_P(value) ? TREE_OPERAND(value, 1) : NULL_TREE);
    }

    affine_iv counter;
    if (simple_iv(loop, loop, value, &counter, false) && !loses_truncation(loop, value, counter))
        return {as_word(counter.base), signed_value(counter.step)};
    return of_definition(value);
}

// It is right modulo the width of the name's type.
Evolution Shape::of_definition(tree value) {
    if (auto *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value)))
        return one_trip_behind(phi);
    const auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value));
    if (definition && gimple_assign_rhs_code(definition) == ADDR_EXPR)
        return address_of(TREE_OPERAND(gimple_assign_rhs1(definition), 0));
    if (!definition || gimple_vuse(definition))
        return {};
    return of_operation(gimple_assign_rhs_code(definition), gimple_assign_rhs1(definition),
                        gimple_assign_rhs2(definition));
}

// GCC keeps a wide copy of a narrow counter in a phi of its own.
Evolution Shape::one_trip_behind(gphi *phi) {
    if (gimple_bb(phi) != loop->header || !being_followed.insert(phi).second)
        return {};
    const Evolution next = evolution_of(PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(loop)));
    being_followed.erase(phi);
    if (!next.base)
        return {};
    tree first = as_word(PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(loop)));
    require(lies_within(word_operation(MINUS_EXPR, next.base, first), next.step, 0));
    return {first, next.step};
}

Evolution Shape::of_operation(tree_code code, tree first, tree second) {
    switch (code) {
    CASE_CONVERT:
    case SSA_NAME:
        return evolution_of(first);
    case NEGATE_EXPR:
        return combine(MINUS_EXPR, {word_constant(0)}, evolution_of(first));
    case POINTER_PLUS_EXPR:
        code = PLUS_EXPR;
        [[fallthrough]];
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR: {
        // Going on after a failure would follow every path through a chain of squarings.
        const Evolution left = evolution_of(first);
        return left.base ? combine(code, left, evolution_of(second)) : left;
    }
    default:
        return {};
    }
}

Evolution Shape::widened(tree narrow) {
    tree type = TREE_TYPE(narrow);
    affine_iv counter;
    if (TREE_CODE(narrow) != SSA_NAME || TYPE_PRECISION(type) > 32)
        return {};
    if (!simple_iv(loop, loop, narrow, &counter, false) || loses_truncation(loop, narrow, counter))
        return kept_in_range(of_definition(narrow), type);
    const int64_t step = signed_value(counter.step);
    if (step == 0 || (counter.no_overflow && (step > 0 || !TYPE_UNSIGNED(type))))
        return {as_word(counter.base), step};

    // With the constant outside, i and i + 1 index one array.
    tree first = as_word(counter.base);
    if (TREE_CODE(counter.base) == PLUS_EXPR &&
        TREE_CODE(TREE_OPERAND(counter.base, 1)) == INTEGER_CST)
        first = word_operation(PLUS_EXPR, as_word(TREE_OPERAND(counter.base, 0)),
                               word_constant(signed_value(TREE_OPERAND(counter.base, 1))));
    return kept_in_range({first, step}, type);
}

// A line that agrees with a narrow value modulo its width is that value, if both its ends lie in
// the type's range.
Evolution Shape::kept_in_range(Evolution line, const_tree type) {
    if (!line.base || line.step < -longest_step || line.step > longest_step)
        return {};
    tree steps = word_operation(MINUS_EXPR, trips(), word_constant(1));
    tree last = word_operation(PLUS_EXPR, line.base,
                               word_operation(MULT_EXPR, steps, word_constant(line.step)));
    const uint64_t width = UINT64_MAX >> (64 - TYPE_PRECISION(type));
    const uint64_t least = TYPE_UNSIGNED(type) ? 0 : ~(width >> 1);
    if (most_trips > UINT64_C(1) << 32)
        require(lies_within(steps, 0, UINT32_MAX));
    require(lies_within(line.base, least, width));
    require(lies_within(last, least, width));
    return line;
}

tree Shape::last_value(gphi *phi) const {
    tree name = gimple_phi_result(phi);
    affine_iv counter;
    if (!is_at_most_a_word(name) || !simple_iv(loop, loop, name, &counter, true))
        return NULL_TREE;
    tree distance = word_operation(MULT_EXPR, latch_runs, as_word(counter.step));
    tree first = PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(loop));
    if (POINTER_TYPE_P(TREE_TYPE(name)))
        return fold_build_pointer_plus(first, distance);
    return fold_convert(TREE_TYPE(name), word_operation(PLUS_EXPR, as_word(first), distance));
}

bool Shape::is_counted(tree name) const {
    if (!is_defined_in(loop, name))
        return true;
    if (const auto known = counted.find(name); known != counted.end())
        return known->second;
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (auto *phi = dyn_cast<gphi *>(definition))
        return counted[name] = gimple_bb(phi) == loop->header && last_value(phi);
    bool follows = is_gimple_assign(definition) && !gimple_vuse(definition);
    tree operand;
    ssa_op_iter iterator;
    FOR_EACH_SSA_TREE_OPERAND(operand, definition, iterator, SSA_OP_USE)
    follows = follows && is_counted(operand);
    return counted[name] = follows;
}

} // namespace dualcarry
