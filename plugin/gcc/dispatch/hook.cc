// A statement may set the hook unless GCC's alias oracle says that it cannot.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/hook.h"

#include "gcc/dispatch/clone.h"
#include "gcc/options.h"
#include "gcc/prepare/copy.h"

namespace dualcarry {
namespace {

bool may_set(cgraph_node *node, tree hook, Nodes &seen);

// Another thread's store may become visible at an atomic or volatile access.
bool may_set(cgraph_node *node, gimple *stmt, tree hook, Nodes &seen) {
    if (gimple_clobber_p(stmt))
        return false;
    if (gimple_has_volatile_ops(stmt))
        return true;
    if (!gimple_vdef(stmt))
        return false;
    // A limb does not fit in an int, even under -fno-strict-aliasing.
    if (gimple_assign_single_p(stmt) &&
        int_size_in_bytes(TREE_TYPE(gimple_assign_lhs(stmt))) >
            int_size_in_bytes(TREE_TYPE(hook)) &&
        !AGGREGATE_TYPE_P(TREE_TYPE(gimple_assign_lhs(stmt))))
        return false;
    if (!is_gimple_call(stmt))
        return stmt_may_clobber_ref_p(stmt, hook);
    if (tree result = gimple_call_lhs(stmt);
        result && TREE_CODE(result) != SSA_NAME && refs_may_alias_p(result, hook))
        return true;
    const cgraph_edge *call = node->get_edge(stmt);
    if (call && call->callee && binds_here(call->callee) && is_emitted(callee_of(call)))
        return may_set(callee_of(call), hook, seen);
    const bool ends_program = gimple_call_noreturn_p(stmt) && !stmt_could_throw_p(cfun, stmt);
    return !ends_program && stmt_may_clobber_ref_p(stmt, hook);
}

bool may_set(cgraph_node *node, tree hook, Nodes &seen) {
    if (!seen.insert(node).second)
        return false;
    build_final_body(node);
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    bool found = false;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (auto at = gsi_start_bb(block); !gsi_end_p(at) && !found; gsi_next(&at))
            found = may_set(node, gsi_stmt(at), hook, seen);
    pop_cfun();
    return found;
}

} // namespace

tree hook_variable() {
    tree name = get_identifier(options.hook.c_str());
    if (const symtab_node *declared = symtab_node::get_for_asmname(name)) {
        if (VAR_P(declared->decl) && INTEGRAL_TYPE_P(TREE_TYPE(declared->decl)) &&
            TYPE_PRECISION(TREE_TYPE(declared->decl)) == TYPE_PRECISION(integer_type_node))
            return declared->decl;
        fatal_error(DECL_SOURCE_LOCATION(declared->decl),
                    "dualcarry: the hook %qs must be a variable of type %<int%>",
                    options.hook.c_str());
    }
    tree variable = build_decl(UNKNOWN_LOCATION, VAR_DECL, name, integer_type_node);
    TREE_PUBLIC(variable) = DECL_EXTERNAL(variable) = DECL_ARTIFICIAL(variable) = true;
    DECL_IGNORED_P(variable) = true;
    SET_DECL_ASSEMBLER_NAME(variable, name);
    varpool_node::get_create(variable);
    return variable;
}

bool leaves_hook_alone(cgraph_node *node) {
    if (options.hook.empty())
        return true;
    tree hook = hook_variable();
    Nodes seen;
    return !may_set(node, hook, seen);
}

} // namespace dualcarry
