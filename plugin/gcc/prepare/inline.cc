// GCC's checks need summaries that are gone by now, so these are stricter ones of the same kinds.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/inline.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/dispatch/inheritance.h"
#include "gcc/select/attribute.h"
#include "gcc/select/tags.h"

namespace dualcarry {
namespace {

// Words of the optimize attribute that only say how hard to optimise.
bool is_tuning(std::string word) {
    static const std::set<std::string> words = {"O1",
                                                "O2",
                                                "O3",
                                                "Os",
                                                "1",
                                                "2",
                                                "3",
                                                "s",
                                                "unroll-loops",
                                                "unroll-all-loops",
                                                "peel-loops",
                                                "tree-vectorize",
                                                "tree-loop-vectorize",
                                                "tree-slp-vectorize",
                                                "inline",
                                                "inline-functions",
                                                "omit-frame-pointer"};
    for (const std::string prefix : {"-f", "-", "no-"})
        if (word.rfind(prefix, 0) == 0)
            word.erase(0, prefix.size());
    return words.count(word) > 0;
}

bool is_only_tuned(tree fndecl) {
    for (tree attribute = DECL_ATTRIBUTES(fndecl);
         (attribute = lookup_attribute("optimize", attribute)); attribute = TREE_CHAIN(attribute)) {
        for (tree item = TREE_VALUE(attribute); item; item = TREE_CHAIN(item)) {
            tree value = TREE_VALUE(item);
            const std::string list = TREE_CODE(value) == STRING_CST ? TREE_STRING_POINTER(value)
                                     : integer_nonzerop(value)      ? "2"
                                                                    : "0";
            for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
                end = list.find(',', start);
                if (!is_tuning(list.substr(start, end - start)))
                    return false;
            }
        }
    }
    return true;
}

// In GCC 11 an attribute also resets the command line's options.
bool has_same_rules(tree a, tree b) {
    const auto rules = [](tree fndecl) {
        const cl_optimization &given = *opts_for_fn(fndecl);
        return std::make_tuple(given.x_flag_wrapv, given.x_flag_wrapv_pointer, given.x_flag_trapv,
                               given.x_flag_strict_aliasing, given.x_flag_non_call_exceptions,
                               given.x_flag_delete_null_pointer_checks,
                               given.x_flag_aggressive_loop_optimizations);
    };
    return rules(a) == rules(b);
}

// At link time the two may also come from different command lines.
bool can_share_options(tree caller, tree callee, bool is_arithmetic) {
    if (opts_for_fn(caller) == opts_for_fn(callee))
        return true;
    return !in_lto_p && (is_arithmetic || !has_attribute(callee, "optimize")) &&
           is_only_tuned(caller) && is_only_tuned(callee) && has_same_rules(caller, callee);
}

bool can_share_personality(tree caller, tree callee) {
    return !DECL_FUNCTION_PERSONALITY(caller) || !DECL_FUNCTION_PERSONALITY(callee) ||
           DECL_FUNCTION_PERSONALITY(caller) == DECL_FUNCTION_PERSONALITY(callee);
}

} // namespace

const char *inlining_obstacle(cgraph_node *root, const cgraph_edge *call, bool is_arithmetic) {
    cgraph_node *callee = callee_of(call);
    tree fndecl = callee->decl;
    const char *const replaceable = "may be replaced at link time and so is not inlined";
    if (!is_emitted(callee))
        return callee->alias ? replaceable : "is not defined in this file";
    if (is_barred(fndecl))
        return "is skipped";
    if (opt_for_fn(root->decl, flag_no_inline))
        return "is not inlined under -fno-inline";
    if (!DECL_UNINLINABLE(fndecl) && !binds_here(callee))
        return replaceable;
    if (!tree_inlinable_function_p(fndecl) || callee == root || call->call_stmt_cannot_inline_p ||
        (may_use_comdat_locals(callee) && !root->in_same_comdat_group_p(callee)) ||
        !can_share_personality(root->decl, fndecl) ||
        !types_compatible_p(gimple_call_fntype(call->call_stmt), TREE_TYPE(fndecl)) ||
        !attributes_allow_inlining(root->decl, fndecl))
        return "stays out of line";
    if (!has_instruction_sets_of(root->decl, fndecl))
        return "needs more instruction sets and so is not inlined";
    if (!can_share_options(root->decl, fndecl, is_arithmetic))
        return "has optimisation options of its own and so is not inlined";
    return nullptr;
}

void inline_calls(const std::vector<gcall *> &calls) {
    cgraph_node *node = cgraph_node::get(current_function_decl);
    // GCC's inliner expects bodies that still have the calls inlined in them; a final one has none.
    std::vector<function *> finished;
    for (gcall *stmt : calls) {
        cgraph_edge *call = node->get_edge(stmt);
        cgraph_node *callee = callee_of(call);
        if (function *body = DECL_STRUCT_FUNCTION(callee->decl); body->after_inlining) {
            body->after_inlining = false;
            finished.push_back(body);
        }
        cgraph_node *inlined = callee->create_clone(callee->decl, call->count, false, vNULL, true,
                                                    node, nullptr, nullptr);
        inlined->inlined_to = node;
        inlined->ipa_transforms_to_apply.release();
        call->redirect_callee(inlined);
        call->inline_failed = CIF_OK;
        gimple_call_set_fndecl(stmt, callee->decl);
    }
    optimize_inline_calls(node->decl);
    for (function *body : finished)
        body->after_inlining = true;
    execute_fixup_cfg();
    cleanup_tree_cfg(TODO_update_ssa);
    if (need_ssa_update_p(cfun))
        update_ssa(TODO_update_ssa);
}

} // namespace dualcarry
