// Keeps the product of a word and a constant one multiply.
//
// GCC 13 misses that a masked or shifted double word has no high half. It then makes the product of
// double-word shifts and additions, which fall into sums of their own.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/steps.h"

namespace dualcarry {
namespace {

// Of an unsigned double word.
bool fits_a_word(tree value) {
    const gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    if (!definition || !is_gimple_assign(definition) ||
        !tree_fits_uhwi_p(gimple_assign_rhs2(definition)))
        return false;
    const tree_code code = gimple_assign_rhs_code(definition);
    return code == BIT_AND_EXPR ||
           (code == RSHIFT_EXPR && tree_to_uhwi(gimple_assign_rhs2(definition)) >= 64);
}

bool is_word_times_constant(const gimple *stmt) {
    if (!is_gimple_assign(stmt) || gimple_assign_rhs_code(stmt) != MULT_EXPR)
        return false;
    tree type = TREE_TYPE(gimple_assign_lhs(stmt));
    return TREE_CODE(type) == INTEGER_TYPE && TYPE_UNSIGNED(type) && TYPE_PRECISION(type) == 128 &&
           tree_fits_uhwi_p(gimple_assign_rhs2(stmt)) && fits_a_word(gimple_assign_rhs1(stmt));
}

} // namespace

unsigned widen_constant_products(function *fun) {
    tree word = long_unsigned_type_node;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            const gimple *product = gsi_stmt(at);
            if (!is_word_times_constant(product))
                continue;
            tree factor = make_ssa_name(word);
            gsi_insert_before(&at,
                              gimple_build_assign(factor, NOP_EXPR, gimple_assign_rhs1(product)),
                              GSI_SAME_STMT);
            gimple_assign_set_rhs_with_ops(&at, WIDEN_MULT_EXPR, factor,
                                           fold_convert(word, gimple_assign_rhs2(product)));
            update_stmt(gsi_stmt(at));
        }
    }
    return 0;
}

} // namespace dualcarry
