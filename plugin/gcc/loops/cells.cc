// Both questions are answered by looking at every mention of the variable in the function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/cells.h"

namespace dualcarry {
namespace {

constexpr unsigned result_argument = 3;

bool is_whole_word(tree value) {
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) && TYPE_PRECISION(TREE_TYPE(value)) == 64 &&
           !TREE_THIS_VOLATILE(value);
}

// A word may be accessed under the name of another type, as uint64_t is by these builtins.
tree variable_behind(tree reference) {
    if (!reference || !is_whole_word(reference))
        return NULL_TREE;
    if (TREE_CODE(reference) == MEM_REF && TREE_CODE(TREE_OPERAND(reference, 0)) == ADDR_EXPR &&
        integer_zerop(TREE_OPERAND(reference, 1)))
        reference = TREE_OPERAND(TREE_OPERAND(reference, 0), 0);
    const bool is_local = auto_var_in_fn_p(reference, current_function_decl) &&
                          (VAR_P(reference) || TREE_CODE(reference) == PARM_DECL);
    return is_local && is_whole_word(reference) ? reference : NULL_TREE;
}

bool writes(const gimple *stmt, tree variable) {
    if (carry_builtin_op(stmt) != IR_OP_COUNT)
        return variable_behind(result_of_carry_builtin(stmt)) == variable;
    return is_gimple_assign(stmt) && variable_behind(gimple_assign_lhs(stmt)) == variable;
}

bool reads(const gimple *stmt, tree variable) {
    return gimple_assign_single_p(stmt) && variable_behind(gimple_assign_rhs1(stmt)) == variable;
}

tree find_variable(tree *operand, int *, void *variable) {
    return *operand == variable ? *operand : NULL_TREE;
}

bool mentions(tree operand, tree variable) {
    return walk_tree(&operand, find_variable, variable, nullptr) != NULL_TREE;
}

int count_mentions(const gimple *stmt, tree variable) {
    int count = 0;
    for (unsigned i = 0; i < gimple_num_ops(stmt); i++)
        count += mentions(gimple_op(stmt, i), variable);
    return count;
}

bool is_only_read_and_written(tree variable) {
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (gphi *phi : phis_of(block))
            for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
                if (mentions(gimple_phi_arg_def(phi, i), variable))
                    return false;
        for (const gimple *stmt : statements_of(block))
            if (count_mentions(stmt, variable) > writes(stmt, variable) + reads(stmt, variable))
                return false;
    }
    return true;
}

} // namespace

IrOp carry_builtin_op(const gimple *stmt) {
    tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;
    if (!callee || !fndecl_built_in_p(callee, BUILT_IN_MD))
        return IR_OP_COUNT;
    if (id_equal(DECL_NAME(callee), "__builtin_ia32_addcarryx_u64"))
        return IR_ADD;
    return id_equal(DECL_NAME(callee), "__builtin_ia32_sbb_u64") ? IR_SUB : IR_OP_COUNT;
}

tree result_of_carry_builtin(const gimple *call) {
    return build2(MEM_REF, uint64_type_node, gimple_call_arg(call, result_argument),
                  build_int_cst(ptr_type_node, 0));
}

tree cell_of(tree reference) {
    tree variable = variable_behind(reference);
    return variable && is_only_read_and_written(variable) ? variable : NULL_TREE;
}

// A read that follows a write in its own block sees that write.
bool is_read_after(const Shape &shape, tree cell) {
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        if (shape.ends_at_exit && flow_bb_inside_loop_p(shape.loop, block))
            continue;
        for (const gimple *stmt : statements_of(block)) {
            if (reads(stmt, cell))
                return true;
            if (writes(stmt, cell))
                break;
        }
    }
    return false;
}

} // namespace dualcarry
