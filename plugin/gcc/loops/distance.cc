// Writes the difference as a sum of terms, and replaces those by their definitions until they
// cancel.
//
// GCC's aff_combination_expand would do that in each name's own type. It looks through a cast from
// unsigned, and then takes a sum that wraps, as in `short j = i + 1`, for one that cannot. Here all
// sums are of words.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/distance.h"

namespace dualcarry {
namespace {

constexpr int most_openings = 32;

bool is_integer_or_pointer(tree value) {
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) || POINTER_TYPE_P(TREE_TYPE(value));
}

// The operation that a statement or a tree applies to get the value.
struct Definition {
    tree_code code = ERROR_MARK;
    tree first = NULL_TREE, second = NULL_TREE;
};

Definition definition_of(tree value) {
    if (UNARY_CLASS_P(value) || BINARY_CLASS_P(value))
        return {TREE_CODE(value), TREE_OPERAND(value, 0),
                BINARY_CLASS_P(value) ? TREE_OPERAND(value, 1) : NULL_TREE};
    if (TREE_CODE(value) != SSA_NAME || !is_gimple_assign(SSA_NAME_DEF_STMT(value)))
        return {};
    const gimple *stmt = SSA_NAME_DEF_STMT(value);
    return {gimple_assign_rhs_code(stmt), gimple_assign_rhs1(stmt), gimple_assign_rhs2(stmt)};
}

// An equal word, one definition further back, or null.
tree opened(tree term) {
    tree value = CONVERT_EXPR_P(term) ? TREE_OPERAND(term, 0) : term;
    if (!is_integer_or_pointer(value))
        return NULL_TREE;
    tree type = TREE_TYPE(value);
    const bool is_exact = TYPE_PRECISION(type) >= 64 || TYPE_OVERFLOW_UNDEFINED(type);
    auto [code, first, second] = definition_of(value);
    switch (code) {
    CASE_CONVERT:
    case SSA_NAME:
    case INTEGER_CST:
    case ADDR_EXPR:
        return is_integer_or_pointer(first) ? as_word(fold_convert(type, first)) : NULL_TREE;
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
        return is_exact ? fold_build1(code, uint64_type_node, as_word(first)) : NULL_TREE;
    case POINTER_PLUS_EXPR:
        return is_exact ? word_operation(PLUS_EXPR, as_word(first), as_word(second)) : NULL_TREE;
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
        // Of any other, GCC takes the constant out if the ranges show that it does not wrap.
        return is_exact ? word_operation(code, as_word(first), as_word(second))
                        : as_word(build2(code, type, first, second));
    default:
        return NULL_TREE;
    }
}

void add_multiple(aff_tree &sum, tree word, const widest_int &times) {
    aff_tree part;
    tree_to_aff_combination(word, uint64_type_node, &part);
    aff_combination_scale(&part, times);
    aff_combination_add(&sum, &part);
}

} // namespace

bool differ_by_constant(tree a, tree b, int64_t &difference) {
    aff_tree sum;
    tree_to_aff_combination(a, uint64_type_node, &sum);
    add_multiple(sum, b, -1);
    for (int depth = 0; depth < most_openings && sum.n > 0 && !sum.rest; depth++) {
        const aff_tree terms = sum;
        aff_combination_const(&sum, uint64_type_node, terms.offset);
        for (unsigned i = 0; i < terms.n; i++) {
            tree earlier = opened(terms.elts[i].val);
            add_multiple(sum, earlier ? earlier : as_word(terms.elts[i].val), terms.elts[i].coef);
        }
    }
    difference = sum.offset.force_shwi().to_constant();
    return sum.n == 0 && !sum.rest;
}

} // namespace dualcarry
