// Goes by the width of the product. Any asm that has "mul" in it counts.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/multiplies.h"

#include "gcc/dispatch/clone.h"
#include "gcc/loops/cells.h"

namespace dualcarry {
namespace {

tree_code code_of(const gimple *stmt) {
    return is_gimple_assign(stmt) ? gimple_assign_rhs_code(stmt) : ERROR_MARK;
}

// GCC works out the size of a variable-length array in a 128-bit type of its own.
unsigned bits_of(tree value) {
    tree type = TREE_TYPE(value);
    return INTEGRAL_TYPE_P(type) && TYPE_MAIN_VARIANT(type) != bitsizetype ? TYPE_PRECISION(type)
                                                                           : 0;
}

// Zero for any other statement than that operation on integers.
unsigned bits_of(const gimple *stmt, tree_code code) {
    return code_of(stmt) == code ? bits_of(gimple_assign_lhs(stmt)) : 0;
}

bool mentions(const gimple *stmt, const char *mnemonic) {
    const auto *assembly = dyn_cast<const gasm *>(stmt);
    return assembly && strcasestr(gimple_asm_string(assembly), mnemonic);
}

bool shifts_word_right_by(const gimple *stmt, int bits) {
    return bits_of(stmt, RSHIFT_EXPR) == 64 && TREE_CODE(gimple_assign_rhs2(stmt)) == INTEGER_CST &&
           wi::to_widest(gimple_assign_rhs2(stmt)) == bits;
}

bool may_multiply_halves(const gimple *stmt) {
    return bits_of(stmt, MULT_EXPR) == 64 && TYPE_UNSIGNED(TREE_TYPE(gimple_assign_lhs(stmt))) &&
           TREE_CODE(gimple_assign_rhs2(stmt)) != INTEGER_CST;
}

bool is_sum_of(tree sum, tree addend, int depth = 2) {
    const gimple *stmt = TREE_CODE(sum) == SSA_NAME ? SSA_NAME_DEF_STMT(sum) : nullptr;
    if (!stmt || depth == 0 || (bits_of(stmt, PLUS_EXPR) != 64 && bits_of(stmt, MINUS_EXPR) != 64))
        return false;
    tree first = gimple_assign_rhs1(stmt), second = gimple_assign_rhs2(stmt);
    return first == addend || second == addend || is_sum_of(first, addend, depth - 1) ||
           is_sum_of(second, addend, depth - 1);
}

bool are_subtracted(tree left, tree right) {
    if (TREE_CODE(left) != SSA_NAME || left == right)
        return false;
    imm_use_iterator iterator;
    use_operand_p use = nullptr;
    FOR_EACH_IMM_USE_FAST (use, iterator, left) {
        const gimple *stmt = USE_STMT(use);
        if (bits_of(stmt, MINUS_EXPR) == 64 && TYPE_UNSIGNED(TREE_TYPE(left)) &&
            (gimple_assign_rhs1(stmt) == right || gimple_assign_rhs2(stmt) == right))
            return true;
    }
    return false;
}

// The carry of a sum or a difference, as in `sum < addend` and `minuend < subtrahend`.
bool compares_sum(tree_code code, tree left, tree right) {
    return (code == LT_EXPR || code == GT_EXPR || code == LE_EXPR || code == GE_EXPR) &&
           (is_sum_of(left, right) || is_sum_of(right, left) || are_subtracted(left, right));
}

// Every subscript is scaled by a 64-bit multiply of this kind.
bool is_small_scale(tree factor) {
    return TREE_CODE(factor) == INTEGER_CST && wi::min_precision(wi::to_wide(factor), SIGNED) <= 32;
}

// Overflow checks end in a branch, and signs are taken with shifts; limbs pass their carries on.
bool passes_carry_on(const gimple *stmt) {
    if (shifts_word_right_by(stmt, 63)) {
        tree top = gimple_assign_rhs1(stmt);
        const tree_code code =
            TREE_CODE(top) == SSA_NAME ? code_of(SSA_NAME_DEF_STMT(top)) : ERROR_MARK;
        return code == BIT_IOR_EXPR || code == BIT_XOR_EXPR;
    }
    return may_carry(stmt) &&
           (gimple_code(stmt) != GIMPLE_COND || bb_loop_depth(gimple_bb(stmt)) > 0);
}

// Of a wide sum or a checked one, only the upper part is the carry. A helper stores it as a word.
bool reaches_sum(tree value, bool is_carry, int depth = 5) {
    if (!value || TREE_CODE(value) != SSA_NAME || depth == 0)
        return false;
    imm_use_iterator iterator;
    use_operand_p use = nullptr;
    FOR_EACH_IMM_USE_FAST (use, iterator, value) {
        gimple *stmt = USE_STMT(use);
        const tree_code code = code_of(stmt);
        const bool takes_upper = code == RSHIFT_EXPR || code == IMAGPART_EXPR;
        if (is_carry && (code == PLUS_EXPR || code == MINUS_EXPR ||
                         (code == SSA_NAME && gimple_store_p(stmt) && bits_of(value) == 64) ||
                         (is_gimple_call(stmt) && may_carry(stmt))))
            return true;
        if (auto *phi = dyn_cast<gphi *>(stmt);
            phi && reaches_sum(gimple_phi_result(phi), is_carry, depth - 1))
            return true;
        if ((takes_upper || CONVERT_EXPR_CODE_P(code) || code == BIT_IOR_EXPR ||
             code == BIT_AND_EXPR || code == NEGATE_EXPR || code == SSA_NAME) &&
            reaches_sum(gimple_assign_lhs(stmt), is_carry || takes_upper, depth - 1))
            return true;
    }
    return false;
}

// Products, and carries with those of helpers, which nothing has inlined yet. A loop has three
// trips.
int limb_steps_in(const cgraph_node *node, bool is_helper) {
    int steps = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl)) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            const gimple *stmt = gsi_stmt(at);
            tree callee = !is_helper && is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;
            const cgraph_node *helper = callee ? cgraph_node::get(callee) : nullptr;
            const int carries = helper && is_emitted(helper) && !opt_for_fn(callee, optimize)
                                    ? limb_steps_in(helper, true)
                                    : carries_into_sum(stmt);
            steps += (!is_helper && is_wide_multiply(stmt)) +
                     (bb_loop_depth(block) > 0 ? 3 : 1) * carries;
        }
    }
    return steps;
}

} // namespace

bool is_wide_multiply(const gimple *stmt) {
    return bits_of(stmt, MULT_EXPR) > 64 || mentions(stmt, "mul");
}

bool may_multiply_words(const gimple *stmt) {
    return is_wide_multiply(stmt) || gimple_call_internal_p(stmt, IFN_MUL_OVERFLOW) ||
           (bits_of(stmt, MULT_EXPR) == 64 && !is_small_scale(gimple_assign_rhs1(stmt)) &&
            !is_small_scale(gimple_assign_rhs2(stmt)));
}

bool may_carry(const gimple *stmt) {
    if (const auto *test = dyn_cast<const gcond *>(stmt))
        return compares_sum(gimple_cond_code(test), gimple_cond_lhs(test), gimple_cond_rhs(test));
    if (is_gimple_call(stmt))
        return gimple_call_internal_p(stmt, IFN_ADD_OVERFLOW) ||
               gimple_call_internal_p(stmt, IFN_SUB_OVERFLOW) ||
               carry_builtin_op(stmt) != IR_OP_COUNT;
    if (!is_gimple_assign(stmt))
        return mentions(stmt, "adc") || mentions(stmt, "sbb");
    return bits_of(stmt, PLUS_EXPR) > 64 || bits_of(stmt, MINUS_EXPR) > 64 ||
           shifts_word_right_by(stmt, 63) ||
           compares_sum(code_of(stmt), gimple_assign_rhs1(stmt), gimple_assign_rhs2(stmt));
}

bool carries_into_sum(const gimple *stmt) {
    if (is_a<const gcond *>(stmt) || !passes_carry_on(stmt))
        return false;
    if (!is_gimple_assign(stmt) && !(is_gimple_call(stmt) && gimple_call_internal_p(stmt)))
        return true;
    tree result = gimple_get_lhs(stmt);
    return reaches_sum(result, is_gimple_assign(stmt) && bits_of(result) <= 64);
}

bool shows_limb_work(const cgraph_node *node) {
    constexpr int fewest_steps = 3;
    return limb_steps_in(node, false) >= fewest_steps;
}

// Multiplies of one word or less, as in lattice schemes and hashes, do not count.
ProductCounter::ProductCounter(function *fun) {
    int products = 0, splits = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            products += may_multiply_halves(gsi_stmt(at));
            splits += shifts_word_right_by(gsi_stmt(at), 32);
        }
    }
    counts_halves = products >= 3 && splits >= 3;
}

long ProductCounter::quarters_in(basic_block block) const {
    long quarters = 0;
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        const gimple *stmt = gsi_stmt(at);
        quarters += is_wide_multiply(stmt) ? 4 : counts_halves && may_multiply_halves(stmt);
    }
    return quarters;
}

void add_with_callers(cgraph_node *node, Nodes &nodes) {
    if (!nodes.insert(node).second)
        return;
    for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
        add_with_callers(call->caller, nodes);
    ipa_ref *alias = nullptr;
    FOR_EACH_ALIAS(node, alias)
    add_with_callers(static_cast<cgraph_node *>(alias->referring), nodes);
}

Nodes functions_that_multiply() {
    Nodes found;
    for (cgraph_node *node : functions_callees_first()) {
        const ProductCounter counter(DECL_STRUCT_FUNCTION(node->decl));
        basic_block block;
        FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
            if (!found.count(node) && counter.quarters_in(block))
                add_with_callers(node, found);
    }
    return found;
}

Nodes functions_with_arithmetic() {
    Nodes found = functions_that_multiply();
    for (cgraph_node *node : functions_callees_first()) {
        basic_block block;
        FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
            for (auto at = gsi_start_bb(block); !gsi_end_p(at) && !found.count(node); gsi_next(&at))
                if (passes_carry_on(gsi_stmt(at)))
                    add_with_callers(node, found);
    }
    return found;
}

} // namespace dualcarry
