// The tests stand ahead of the prologue, so the label behind them can be called like the function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/way-back.h"

#include "gcc/core-api.h"

namespace dualcarry {
namespace {

// By the DECL_UID of the version.
std::map<unsigned, cgraph_node *> originals;

bool has_effect(basic_block block) {
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
        gimple *stmt = gsi_stmt(at);
        const bool is_plain = is_gimple_assign(stmt) || is_a<gcond *>(stmt) || is_a<glabel *>(stmt);
        if (!is_plain || gimple_vdef(stmt) || gimple_has_side_effects(stmt) ||
            stmt_could_throw_p(cfun, stmt))
            return true;
    }
    return false;
}

// SSA then still has each argument as it came.
bool passes_only_registers(tree fndecl) {
    for (tree parameter = DECL_ARGUMENTS(fndecl); parameter; parameter = DECL_CHAIN(parameter))
        if (!is_gimple_reg(parameter) ||
            !types_compatible_p(TREE_TYPE(parameter), DECL_ARG_TYPE(parameter)))
            return false;
    tree result = DECL_RESULT(fndecl);
    return VOID_TYPE_P(TREE_TYPE(result)) ||
           (is_gimple_reg_type(TREE_TYPE(result)) && !DECL_BY_REFERENCE(result));
}

tree label_as_function(const cgraph_node *original) {
    const std::string name = "*" + label_after_test(original);
    tree label = build_fn_decl(name.c_str(), TREE_TYPE(original->decl));
    SET_DECL_ASSEMBLER_NAME(label, DECL_NAME(label));
    TREE_PUBLIC(label) = false;
    TREE_NOTHROW(label) = TREE_NOTHROW(original->decl);
    return label;
}

} // namespace

// From GCC 15 on, clones share their function's order; and a DECL_UID would change with -g.
std::string label_after_test(const cgraph_node *function) {
    static std::map<unsigned, size_t> numbers;
    const auto entry = numbers.try_emplace(DECL_UID(function->decl), numbers.size()).first;
    return ".Ldualcarry" + std::to_string(entry->second);
}

void open_way_back(const cgraph_node *body, cgraph_node *original) {
    originals[DECL_UID(body->decl)] = original;
}

bool can_go_back_from(basic_block block) {
    // Under CET the label is no target for a call through a register.
    const bool calls_indirectly = flag_force_indirect_call || is_large_code_model();
    if (!originals.count(DECL_UID(cfun->decl)) || !passes_only_registers(cfun->decl) ||
        TREE_THIS_VOLATILE(cfun->decl) || flag_split_stack || calls_indirectly)
        return false;
    std::set<basic_block> seen;
    for (std::vector<basic_block> pending = {block}; !pending.empty();) {
        basic_block later = pending.back();
        pending.pop_back();
        for (edge way_in : *later->preds) {
            if (way_in->src == ENTRY_BLOCK_PTR_FOR_FN(cfun) || !seen.insert(way_in->src).second)
                continue;
            if (has_effect(way_in->src))
                return false;
            pending.push_back(way_in->src);
        }
    }
    return true;
}

basic_block make_way_back(basic_block after) {
    auto_vec<tree> arguments;
    for (tree at = DECL_ARGUMENTS(cfun->decl); at; at = DECL_CHAIN(at))
        arguments.safe_push(get_or_create_ssa_default_def(cfun, at));
    gcall *call =
        gimple_build_call_vec(label_as_function(originals.at(DECL_UID(cfun->decl))), arguments);
    tree type = TREE_TYPE(DECL_RESULT(cfun->decl));
    tree result = VOID_TYPE_P(type) ? NULL_TREE : make_ssa_name(type);
    gimple_call_set_lhs(call, result);

    basic_block block = create_empty_bb(after);
    add_bb_to_loop(block, current_loops->tree_root);
    auto end = gsi_start_bb(block);
    gsi_insert_after(&end, call, GSI_NEW_STMT);
    gsi_insert_after(&end, gimple_build_return(result), GSI_NEW_STMT);
    make_single_succ_edge(block, EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
    return block;
}

} // namespace dualcarry
