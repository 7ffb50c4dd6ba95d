// Builds, in SSA form, `return has_adx ? with_adx(arguments) : baseline(arguments)`.
//
// Until libgcc's constructor has run, its record of the processor is all zeros, and so an early
// call takes the baseline.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/body.h"

#include "gcc/dispatch/hook.h"
#include "gcc/options.h"

#include "gimplify-me.h"

namespace dualcarry {
namespace {

tree cpu_supports_builtin() {
    for (unsigned code = 0;; code++) {
        tree builtin = targetm.builtin_decl(code, true);
        gcc_assert(builtin != error_mark_node);
        if (builtin && id_equal(DECL_NAME(builtin), "__builtin_cpu_supports"))
            return builtin;
    }
}

tree processor_supports(const char *feature) {
    tree name = build_string_literal(strlen(feature) + 1, feature);
    return fold_convert(unsigned_type_node,
                        targetm.fold_builtin(cpu_supports_builtin(), 1, &name, false));
}

// Each feature is one bit. Lining them up makes one test where && would make two.
tree processor_has_adx() {
    tree high = processor_supports("bmi2"), low = processor_supports("adx");
    const auto position = [](tree bit) { return wi::exact_log2(tree_nonzero_bits(bit)); };
    if (position(high) < position(low))
        std::swap(high, low);
    gcc_assert(position(low) >= 0);
    tree distance = build_int_cst(integer_type_node, position(high) - position(low));
    return build2(BIT_AND_EXPR, unsigned_type_node,
                  build2(RSHIFT_EXPR, unsigned_type_node, high, distance), low);
}

tree evaluate(basic_block block, tree expression) {
    gimple_stmt_iterator end = gsi_last_bb(block);
    return force_gimple_operand_gsi(&end, expression, true, NULL_TREE, false, GSI_CONTINUE_LINKING);
}

void append(basic_block block, gimple *stmt) {
    gimple_set_location(stmt, DECL_SOURCE_LOCATION(cfun->decl));
    gimple_set_block(stmt, DECL_INITIAL(cfun->decl));
    gimple_stmt_iterator end = gsi_last_bb(block);
    gsi_insert_after(&end, stmt, GSI_NEW_STMT);
}

tree current_value(tree variable) {
    return is_gimple_reg(variable) ? get_or_create_ssa_default_def(cfun, variable) : variable;
}

// Makes `call` deliver the function's result, and returns the operand for `return`.
tree receive_result(gcall *call) {
    tree result = DECL_RESULT(cfun->decl), type = TREE_TYPE(result);
    if (VOID_TYPE_P(type) || TREE_THIS_VOLATILE(cfun->decl))
        return NULL_TREE;
    if (DECL_BY_REFERENCE(result)) {
        gimple_call_set_lhs(call, build_simple_mem_ref(current_value(result)));
        gimple_call_set_return_slot_opt(call, true);
        return current_value(result);
    }
    if (is_gimple_reg_type(type)) {
        result = make_ssa_name(TYPE_MAIN_VARIANT(type));
    } else if (aggregate_value_p(result, TREE_TYPE(cfun->decl))) {
        gimple_call_set_return_slot_opt(call, true);
    } else {
        result = create_tmp_var(type);
    }
    gimple_call_set_lhs(call, result);
    return result;
}

void add_forwarding_call(basic_block choice, int edge_flags, const cgraph_node *clone) {
    basic_block block = create_empty_bb(choice);
    add_bb_to_loop(block, choice->loop_father);
    make_edge(choice, block, edge_flags);

    auto_vec<tree> arguments;
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter;
         parameter = DECL_CHAIN(parameter)) {
        tree value = current_value(parameter);
        arguments.safe_push(is_gimple_reg_type(TREE_TYPE(parameter))
                                ? evaluate(block, fold_convert(DECL_ARG_TYPE(parameter), value))
                                : value);
    }
    gcall *call = gimple_build_call_vec(clone->decl, arguments);
    tree result = receive_result(call);
    append(block, call);
    if (gimple_call_noreturn_p(call)) {
        gimple_call_set_ctrl_altering(call, true);
        return;
    }
    append(block, gimple_build_return(result));
    make_edge(block, EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
}

} // namespace

void replace_body_with_choice(cgraph_node *node, cgraph_node *with_adx, cgraph_node *baseline) {
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    free_dominance_info(CDI_DOMINATORS);
    free_dominance_info(CDI_POST_DOMINATORS);

    basic_block choice = split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
    remove_edge(single_succ_edge(choice));
    tree flag = evaluate(choice, options.hook.empty() ? processor_has_adx() : hook_variable());
    append(choice,
           gimple_build_cond(NE_EXPR, flag, build_zero_cst(TREE_TYPE(flag)), NULL_TREE, NULL_TREE));
    add_forwarding_call(choice, EDGE_FALSE_VALUE, baseline);
    add_forwarding_call(choice, EDGE_TRUE_VALUE, with_adx);

    loops_state_set(LOOPS_NEED_FIXUP);
    delete_unreachable_blocks();
    mark_virtual_operands_for_renaming(cfun);
    cleanup_tree_cfg(TODO_update_ssa);
    if (need_ssa_update_p(cfun))
        update_ssa(TODO_update_ssa);
    free_dominance_info(CDI_DOMINATORS);
    cgraph_edge::rebuild_edges();
    pop_cfun();
}

} // namespace dualcarry
