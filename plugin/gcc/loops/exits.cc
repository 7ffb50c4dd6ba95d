// The counts are GCC's, but for a test of two invariants, and a bound on a counter with a stride.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/exits.h"

#include "gcc/loops/shape.h"

namespace dualcarry {
namespace {

// GCC counts the trips from the first values of the test's operands.
bool is_miscounted(class loop *loop, const gcond *test) {
    for (tree operand : {gimple_cond_lhs(test), gimple_cond_rhs(test)}) {
        affine_iv counter;
        if (simple_iv(loop, loop, operand, &counter, false) &&
            loses_truncation(loop, operand, counter))
            return true;
    }
    return false;
}

bool count_by_gcc(class loop *loop, Exit &exit) {
    tree_niter_desc count;
    if (!number_of_iterations_exit_assumptions(loop, exit.way(), &count, nullptr) ||
        TYPE_PRECISION(TREE_TYPE(count.niter)) > 64 || is_miscounted(loop, exit.test))
        return false;
    exit.assumptions = count.assumptions;
    exit.latch_runs = fold_build3(COND_EXPR, uint64_type_node, count.may_be_zero, word_constant(0),
                                  as_word(count.niter));
    exit.most_runs = wi::umin(count.max, UINT64_MAX).to_uhwi();
    return true;
}

bool is_invariant(class loop *loop, tree operand) {
    affine_iv counter;
    return simple_iv(loop, loop, operand, &counter, false) && integer_zerop(counter.step);
}

// For `i >= bound` or `i > bound` with an unsigned i that rises by more than 1. The count holds
// unless i can wrap on its way past the bound, and from GCC 13 on there is none for that reason.
bool count_strided(class loop *loop, Exit &exit) {
    tree varying = gimple_cond_lhs(exit.test);
    tree fixed = gimple_cond_rhs(exit.test);
    tree type = TREE_TYPE(varying);
    tree_code code = gimple_cond_code(exit.test);
    code = exit.leaves_if ? code : invert_tree_comparison(code, false);
    if (code == LE_EXPR || code == LT_EXPR) {
        std::swap(varying, fixed);
        code = swap_tree_comparison(code);
    }
    affine_iv counter, bound;
    if ((code != GE_EXPR && code != GT_EXPR) || TREE_CODE(type) != INTEGER_TYPE ||
        !TYPE_UNSIGNED(type) || TYPE_PRECISION(type) > 64 ||
        !simple_iv(loop, loop, varying, &counter, false) || integer_zerop(counter.step) ||
        tree_int_cst_sign_bit(counter.step) || !simple_iv(loop, loop, fixed, &bound, false) ||
        !integer_zerop(bound.step) || is_miscounted(loop, exit.test))
        return false;
    const uint64_t step = TREE_INT_CST_LOW(counter.step);
    const uint64_t greatest = zext_hwi(UINT64_MAX, TYPE_PRECISION(type));
    tree first = as_word(fold_convert(type, counter.base));
    tree limit = as_word(fold_convert(type, bound.base));
    tree span = word_operation(MINUS_EXPR, word_operation(MINUS_EXPR, limit, first),
                               word_constant(code == GE_EXPR));
    tree runs = word_operation(PLUS_EXPR, word_operation(TRUNC_DIV_EXPR, span, word_constant(step)),
                               word_constant(1));
    exit.assumptions =
        fold_build2(LE_EXPR, boolean_type_node, limit, word_constant(greatest - step));
    exit.latch_runs =
        fold_build3(COND_EXPR, uint64_type_node, fold_build2(code, boolean_type_node, first, limit),
                    word_constant(0), runs);
    exit.most_runs = greatest / step;
    return true;
}

// Of two counters GCC takes the difference, which it may assume not to wrap where it does.
bool count_one_of_several(class loop *loop, Exit &exit) {
    tree first = gimple_cond_lhs(exit.test);
    tree second = gimple_cond_rhs(exit.test);
    if (!INTEGRAL_TYPE_P(TREE_TYPE(first)) && !POINTER_TYPE_P(TREE_TYPE(first)))
        return false;
    if (is_defined_in(loop, first) || is_defined_in(loop, second))
        return (is_invariant(loop, first) || is_invariant(loop, second)) &&
               (count_by_gcc(loop, exit) || count_strided(loop, exit));
    tree holds = fold_build2(gimple_cond_code(exit.test), boolean_type_node, first, second);
    exit.assumptions = exit.leaves_if ? invert_truthvalue(holds) : holds;
    exit.latch_runs = word_constant(UINT64_MAX);
    exit.is_rare = true;
    return true;
}

} // namespace

edge Exit::way() const {
    edge if_true;
    edge if_false;
    extract_true_false_edges_from_block(gimple_bb(test), &if_true, &if_false);
    return leaves_if ? if_true : if_false;
}

void Exit::settle(bool leaves) const {
    if (leaves == leaves_if)
        gimple_cond_make_true(test);
    else
        gimple_cond_make_false(test);
    update_stmt(test);
}

const char *count_exits(const Shape &shape, std::vector<Exit> &exits) {
    static constexpr char uncounted[] = "it has a way out that does not follow from its lengths";
    const profile_probability rare = profile_probability::guessed_always().apply_scale(1, 200);
    for (basic_block block : shape.blocks) {
        edge way;
        edge_iterator iterator;
        FOR_EACH_EDGE (way, iterator, block->succs) {
            if (!loop_exit_edge_p(shape.loop, way))
                continue;
            if (!(way->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE)) ||
                !just_once_each_iteration_p(shape.loop, block))
                return uncounted;
            exits.push_back({as_a<gcond *>(gsi_stmt(gsi_last_bb(block))),
                             (way->flags & EDGE_TRUE_VALUE) != 0, way->probability < rare});
        }
    }
    if (exits.size() <= 1)
        return !exits.empty() && count_by_gcc(shape.loop, exits[0])
                   ? nullptr
                   : "its length is not known on entry";
    for (Exit &exit : exits)
        if (!count_one_of_several(shape.loop, exit))
            return uncounted;
    // Some exit must end the loop.
    return std::all_of(exits.begin(), exits.end(),
                       [](const Exit &exit) { return integer_all_onesp(exit.latch_runs); })
               ? uncounted
               : nullptr;
}

bool loses_truncation(class loop *loop, tree value, const affine_iv &counter) {
    if (TREE_CODE(counter.base) != PLUS_EXPR)
        return false;
    bool has_folded_casts = false;
    tree evolution = resolve_mixers(loop, analyze_scalar_evolution(loop, value), &has_folded_casts);
    if (TREE_CODE(evolution) != POLYNOMIAL_CHREC)
        return false;
    tree first = CHREC_LEFT(evolution);
    return CONVERT_EXPR_P(first) &&
           !tree_nop_conversion_p(TREE_TYPE(first), TREE_TYPE(TREE_OPERAND(first, 0)));
}

} // namespace dualcarry
