// Respells the exit tests `n & ~3` and `n >> 2` as `n > 3`, of which GCC can count the trips.
//
// GCC does so itself for the mask, from version 12 on.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/steps.h"

namespace dualcarry {
namespace {

// k if the statement drops the low k bits of its first operand and keeps all the others, else 0.
int low_bits_dropped(const gimple *stmt) {
    tree second = is_gimple_assign(stmt) ? gimple_assign_rhs2(stmt) : NULL_TREE;
    if (!second || TREE_CODE(second) != INTEGER_CST)
        return 0;
    if (gimple_assign_rhs_code(stmt) == BIT_AND_EXPR)
        return std::max(wi::exact_log2(wi::neg(wi::to_wide(second))), 0);
    const bool shifts =
        gimple_assign_rhs_code(stmt) == RSHIFT_EXPR &&
        wi::ltu_p(wi::to_widest(second), TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(stmt))));
    return shifts ? static_cast<int>(tree_to_uhwi(second)) : 0;
}

void respell(gcond *test) {
    const tree_code code = gimple_cond_code(test);
    tree tested = gimple_cond_lhs(test);
    if ((code != EQ_EXPR && code != NE_EXPR) || !integer_zerop(gimple_cond_rhs(test)) ||
        TREE_CODE(tested) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(tested)))
        return;
    const int bits = low_bits_dropped(SSA_NAME_DEF_STMT(tested));
    tree counter = bits ? gimple_assign_rhs1(SSA_NAME_DEF_STMT(tested)) : NULL_TREE;
    if (!counter || TREE_CODE(counter) != SSA_NAME || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(counter))
        return;

    tree type = unsigned_type_for(TREE_TYPE(counter));
    gimple_seq conversion = nullptr;
    counter = gimple_convert(&conversion, gimple_location(test), type, counter);
    auto at = gsi_for_stmt(test);
    gsi_insert_seq_before(&at, conversion, GSI_SAME_STMT);
    gimple_cond_set_condition(test, code == NE_EXPR ? GT_EXPR : LE_EXPR, counter,
                              wide_int_to_tree(type, wi::mask(bits, false, TYPE_PRECISION(type))));
    update_stmt(test);
}

} // namespace

unsigned respell_exit_tests(function *fun) {
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
        if (test && loop_outer(block->loop_father) &&
            loop_exits_from_bb_p(block->loop_father, block))
            respell(test);
    }
    return 0;
}

} // namespace dualcarry
