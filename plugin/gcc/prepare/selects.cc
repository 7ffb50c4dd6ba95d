// Turns branches that only choose between values into conditional expressions.
//
// GCC represents `c ? x : y` as a branch until late, and by then it has merged the selects on one
// condition and sunk work into their arms, so the branch stays. A conditional expression becomes
// a cmov. Loops that survived unrolling are left as they are.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/steps.h"

namespace dualcarry {
namespace {

// An arm with more statements than this is work that the source means to skip.
constexpr int max_arm_statements = 4;

// One way from a branch to the block where both ways meet.
struct Arm {
    basic_block block; // Null if the branch leads straight there.
    edge into_join;
};

Arm follow(edge out_of_branch) {
    basic_block next = out_of_branch->dest;
    if (single_pred_p(next) && single_succ_p(next) && gimple_seq_empty_p(phi_nodes(next)))
        return {next, single_succ_edge(next)};
    return {nullptr, out_of_branch};
}

bool is_safe_to_speculate(gimple *stmt) {
    if (!is_gimple_assign(stmt) || gimple_vuse(stmt) || gimple_has_side_effects(stmt) ||
        gimple_could_trap_p(stmt))
        return false;
    tree type = TREE_TYPE(gimple_assign_lhs(stmt));
    return INTEGRAL_TYPE_P(type) &&
           (TYPE_OVERFLOW_WRAPS(type) ||
            !arith_code_with_undefined_signed_overflow(gimple_assign_rhs_code(stmt)));
}

bool can_hoist(const Arm &arm) {
    if (arm.into_join->flags & EDGE_COMPLEX)
        return false;
    if (!arm.block)
        return true;
    int statements = 0;
    for (auto at = gsi_start_nondebug_bb(arm.block); !gsi_end_p(at); gsi_next_nondebug(&at))
        if (!is_safe_to_speculate(gsi_stmt(at)) || ++statements > max_arm_statements)
            return false;
    return true;
}

// Whether every value in which the arms differ fits a cmov.
bool can_select(const Arm &taken, const Arm &skipped) {
    for (auto at = gsi_start_phis(taken.into_join->dest); !gsi_end_p(at); gsi_next(&at)) {
        tree result = gimple_phi_result(at.phi());
        const bool is_word = !virtual_operand_p(result) && INTEGRAL_TYPE_P(TREE_TYPE(result)) &&
                             TYPE_PRECISION(TREE_TYPE(result)) <= BITS_PER_WORD;
        if (!is_word && PHI_ARG_DEF_FROM_EDGE(at.phi(), taken.into_join) !=
                            PHI_ARG_DEF_FROM_EDGE(at.phi(), skipped.into_join))
            return false;
    }
    return true;
}

void hoist(const Arm &arm, gimple_stmt_iterator *branch) {
    if (!arm.block)
        return;
    // What was known about these values held only under the condition.
    reset_flow_sensitive_info_in_bb(arm.block);
    for (auto at = gsi_start_bb(arm.block); !gsi_end_p(at);) {
        gimple *stmt = gsi_stmt(at);
        if (gimple_debug_bind_p(stmt)) {
            gimple_debug_bind_reset_value(stmt);
            update_stmt(stmt);
        }
        gsi_move_before(&at, branch);
    }
}

// Whether `value` is defined as `base` + 1.
bool is_increment(tree value, tree base) {
    if (TREE_CODE(value) != SSA_NAME)
        return false;
    const gimple *definition = SSA_NAME_DEF_STMT(value);
    return is_gimple_assign(definition) && gimple_assign_rhs_code(definition) == PLUS_EXPR &&
           gimple_assign_rhs1(definition) == base && integer_onep(gimple_assign_rhs2(definition));
}

// `if (sum < x) high++` is a carry, and is built as the addition that it stands for.
tree build_select(gimple_seq *seq, location_t where, tree condition, tree if_true, tree if_false) {
    tree type = TREE_TYPE(if_true);
    if (is_increment(if_false, if_true)) {
        condition = gimple_build(seq, where, BIT_NOT_EXPR, boolean_type_node, condition);
        std::swap(if_true, if_false);
    }
    if (is_increment(if_true, if_false))
        return gimple_build(seq, where, PLUS_EXPR, type, if_false,
                            gimple_convert(seq, where, type, condition));
    return gimple_build(seq, where, COND_EXPR, type, condition, if_true, if_false);
}

// Sends the selected values along the true edge and makes the test constant, which leaves the
// other arm for CFG clean-up to remove.
bool convert_branch(basic_block block) {
    auto at = gsi_last_bb(block);
    auto *test = safe_dyn_cast<gcond *>(gsi_stmt(at));
    if (!test || is_in_plain_loop(block) || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_cond_lhs(test))))
        return false;

    edge if_true, if_false;
    extract_true_false_edges_from_block(block, &if_true, &if_false);
    const Arm taken = follow(if_true), skipped = follow(if_false);
    basic_block join = taken.into_join->dest;
    if (join != skipped.into_join->dest || !can_hoist(taken) || !can_hoist(skipped) ||
        !can_select(taken, skipped))
        return false;

    hoist(taken, &at);
    hoist(skipped, &at);
    gimple_seq selects = nullptr;
    const location_t where = gimple_location(test);
    tree condition = gimple_build(&selects, where, gimple_cond_code(test), boolean_type_node,
                                  gimple_cond_lhs(test), gimple_cond_rhs(test));
    for (auto phis = gsi_start_phis(join); !gsi_end_p(phis); gsi_next(&phis)) {
        tree taken_value = PHI_ARG_DEF_FROM_EDGE(phis.phi(), taken.into_join);
        tree skipped_value = PHI_ARG_DEF_FROM_EDGE(phis.phi(), skipped.into_join);
        if (taken_value != skipped_value)
            SET_PHI_ARG_DEF(phis.phi(), taken.into_join->dest_idx,
                            build_select(&selects, where, condition, taken_value, skipped_value));
    }
    gsi_insert_seq_before(&at, selects, GSI_SAME_STMT);
    gimple_cond_make_true(test);
    update_stmt(test);
    return true;
}

bool convert_innermost_branches(function *fun) {
    bool converted = false;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        converted |= convert_branch(block);
    }
    return converted;
}

} // namespace

unsigned convert_branches_to_selects(function *fun) {
    // Each sweep removes branches, and may leave an enclosing one with simple arms.
    while (convert_innermost_branches(fun))
        cleanup_tree_cfg();
    return 0;
}

} // namespace dualcarry
