// Goes by the width of the product. Any asm that has "mul" in it counts.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

// Zero for any other statement than a multiply of integers.
unsigned bits_of_product(const gimple *stmt) {
    if (!is_gimple_assign(stmt) || gimple_assign_rhs_code(stmt) != MULT_EXPR)
        return 0;
    tree type = TREE_TYPE(gimple_assign_lhs(stmt));
    return INTEGRAL_TYPE_P(type) ? TYPE_PRECISION(type) : 0;
}

// Every subscript is scaled by a 64-bit multiply of this kind.
bool is_small_scale(tree factor) {
    return TREE_CODE(factor) == INTEGER_CST && wi::min_precision(wi::to_wide(factor), SIGNED) <= 32;
}

} // namespace

bool is_wide_multiply(const gimple *stmt) {
    if (const auto *assembly = dyn_cast<const gasm *>(stmt))
        return strcasestr(gimple_asm_string(assembly), "mul") != nullptr;
    return bits_of_product(stmt) > 64;
}

bool may_multiply_words(const gimple *stmt) {
    return is_wide_multiply(stmt) || gimple_call_internal_p(stmt, IFN_MUL_OVERFLOW) ||
           (bits_of_product(stmt) == 64 && !is_small_scale(gimple_assign_rhs1(stmt)) &&
            !is_small_scale(gimple_assign_rhs2(stmt)));
}

} // namespace dualcarry
