// Whether a function wins shows only in a trial, so one is run with all of them held.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/hold.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/options.h"
#include "gcc/output/export.h"
#include "gcc/select/attribute.h"
#include "gcc/select/names.h"
#include "gcc/select/tags.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

constexpr char held_tag[] = "dualcarry held";
constexpr char flattened_tag[] = "dualcarry flattened";

bool is_deciding = false;

// Such a function may assert, by a call that must be folded away, that it has been inlined.
bool needs_its_callers(cgraph_node *node, Nodes &seen) {
    if (!has_attribute(node->decl, "always_inline") || !seen.insert(node).second)
        return false;
    for (const cgraph_edge *call = node->callees; call; call = call->next_callee) {
        cgraph_node *callee = callee_of(call);
        const bool is_plain_builtin = fndecl_built_in_p(callee->decl) &&
                                      !fndecl_built_in_p(callee->decl, BUILT_IN_CONSTANT_P);
        if ((!callee->definition && !is_plain_builtin) || needs_its_callers(callee, seen))
            return true;
    }
    return false;
}

bool can_hold(cgraph_node *node) {
    Nodes seen;
    return !DECL_EXTERNAL(node->decl) && !failed_to_compile(node->decl) &&
           !needs_its_callers(node, seen);
}

// Whether GCC might inline the function into one that cannot be rewritten.
bool has_unfit_caller(cgraph_node *node, Nodes &seen) {
    for (const cgraph_edge *call = node->callers; call; call = call->next_caller) {
        cgraph_node *caller = call->caller;
        if (!seen.insert(caller).second)
            continue;
        if (is_skipped(caller->decl) || !can_have_version(caller) ||
            (!DECL_UNINLINABLE(caller->decl) && has_unfit_caller(caller, seen)))
            return true;
    }
    return false;
}

bool has_unfit_caller(cgraph_node *node) {
    Nodes seen;
    return has_unfit_caller(node, seen);
}

// A call is where the hook is tested, and only a function of its own can be exported.
bool is_to_be_held(cgraph_node *node) {
    if (!is_asked_for(node) || !can_hold(node))
        return false;
    if (!options.hook.empty() || !options.export_dir.empty())
        return true;
    return is_marked(node->decl) ? !is_marked_inline(node->decl) || has_unfit_caller(node)
                                 : naming_of(node->decl) == Naming::exact;
}

// A skipped multiply would otherwise keep its caller from being rewritten.
void keep_skipped_out(cgraph_node *node, Nodes &seen) {
    for (const cgraph_edge *call = node->callees; call; call = call->next_callee) {
        cgraph_node *callee = callee_of(call);
        if (!is_barred(callee->decl) && seen.insert(callee).second)
            keep_skipped_out(callee, seen);
        else if (is_barred(callee->decl) && can_hold(callee))
            keep_out_of_line(callee->decl);
    }
}

void hold(cgraph_node *node) {
    tree fndecl = node->decl;
    add_attribute(fndecl, held_tag);
    keep_out_of_line(fndecl);
    add_attribute(fndecl, "no_icf");
    // It would also stop the clones that the user asked for.
    if (!has_attribute(fndecl, "omp declare simd") && !has_attribute(fndecl, "target_clones"))
        add_attribute(fndecl, "noclone");
    keep_for_export(node);
    Nodes seen;
    keep_skipped_out(node, seen);
    // At link time its helpers may be in another partition. The early inliner compares options.
    if (flag_lto && is_asked_for(node) && !has_attribute(fndecl, "flatten")) {
        add_attribute(fndecl, "flatten");
        add_attribute(fndecl, flattened_tag);
    }
}

bool is_called(cgraph_node *node) {
    return node->callers || node->has_aliases_p();
}

// The verdicts could differ between the two builds, whose control flow must match.
bool uses_profile() {
    return profile_arc_flag || flag_branch_probabilities;
}

bool is_constant(tree value) {
    return TREE_CODE(value) == CONSTRUCTOR || CONSTANT_CLASS_P(value) ||
           (VAR_P(value) && TREE_READONLY(value) && is_global_var(value));
}

// Whether the argument is a local array or struct that the caller sets to constants, if only in
// part.
bool has_constant_words(const gcall *call, unsigned index, function *caller) {
    tree argument = gimple_call_arg(call, index);
    tree object =
        get_base_address(TREE_CODE(argument) == ADDR_EXPR ? TREE_OPERAND(argument, 0) : argument);
    if (!object || !VAR_P(object))
        return false;
    if (is_global_var(object))
        return is_constant(object);
    basic_block block;
    FOR_EACH_BB_FN (block, caller)
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (gimple *stmt = gsi_stmt(at); gimple_assign_single_p(stmt) &&
                                             !gimple_clobber_p(stmt) &&
                                             get_base_address(gimple_assign_lhs(stmt)) == object &&
                                             is_constant(gimple_assign_rhs1(stmt)))
                return true;
    return false;
}

} // namespace

void hold_functions() {
    const bool is_exporting = !options.export_dir.empty();
    std::vector<cgraph_node *> undecided;
    for (cgraph_node *node : functions_callees_first()) {
        if (!is_to_be_held(node))
            continue;
        if (is_exporting || !options.hook.empty() ||
            (!is_called(node) && !node->address_taken && !flag_lto))
            hold(node);
        else if (!uses_profile())
            undecided.push_back(node);
    }
    // What auto finds can be exported only if GCC assumes nothing of its callers.
    if (undecided.empty() && !(is_exporting && options.automatic))
        return;

    std::set<tree> for_unfit_callers;
    for (cgraph_node *node : undecided)
        if (has_unfit_caller(node))
            for_unfit_callers.insert(DECL_ORIGIN(node->decl));

    const std::vector<Version> verdicts = run_trial();
    if (in_trial()) {
        is_deciding = true;
        options.dump_dir.clear();
        for (cgraph_node *node : undecided)
            if (can_hold(node))
                hold(node);
    }
    std::set<tree> winners;
    for (const Version &version : verdicts)
        if (version.refusal.empty() &&
            (is_exporting || version.is_worth_a_call || for_unfit_callers.count(version.origin)))
            winners.insert(version.origin);
    for (cgraph_node *node : functions_callees_first())
        if (winners.count(DECL_ORIGIN(node->decl)) && !is_held(node->decl))
            hold(node);
}

bool is_deciding_holds() {
    return is_deciding;
}

bool is_held(tree fndecl) {
    return has_attribute(fndecl, held_tag);
}

bool has_call_with_constants(cgraph_node *node) {
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        if (!call->maybe_hot_p())
            continue;
        if (!constants_of(call->call_stmt).empty())
            return true;
        for (unsigned i = 0; i < gimple_call_num_args(call->call_stmt); i++)
            if (has_constant_words(call->call_stmt, i, DECL_STRUCT_FUNCTION(call->caller->decl)))
                return true;
    }
    return false;
}

bool takes_copies(tree fndecl) {
    for (tree parameter = DECL_ARGUMENTS(fndecl); parameter; parameter = DECL_CHAIN(parameter))
        if (int_size_in_bytes(TREE_TYPE(parameter)) > 2 * UNITS_PER_WORD)
            return true;
    return false;
}

// The late inliner would obey the attribute without comparing options.
unsigned end_flattening(function *fun) {
    if (has_attribute(fun->decl, flattened_tag))
        drop_attribute(fun->decl, "flatten");
    return 0;
}

} // namespace dualcarry
