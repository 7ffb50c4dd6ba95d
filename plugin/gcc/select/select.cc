// One pass runs before GCC has inlined anything, and tags functions. The other runs once GCC has
// settled all inlining and cloning, which under -flto is at link time.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/select.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/dispatch/entry.h"
#include "gcc/options.h"
#include "gcc/output/export.h"
#include "gcc/passes.h"
#include "gcc/prepare/copy.h"
#include "gcc/prepare/prepare.h"
#include "gcc/report/checks.h"
#include "gcc/report/report.h"
#include "gcc/select/attribute.h"
#include "gcc/select/hold.h"
#include "gcc/select/judge.h"
#include "gcc/select/markers.h"
#include "gcc/select/multiplies.h"
#include "gcc/select/names.h"
#include "gcc/select/tags.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

bool has_multiply(const cgraph_node *node) {
    basic_block block;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (may_multiply_words(gsi_stmt(at)))
                return true;
    return false;
}

unsigned begin_selection(function *) {
    if (seen_error())
        return 0;
    tag_functions();
    if (!may_have_proposals())
        return 0;
    for (cgraph_node *node : functions_callees_first())
        if (!options.hook.empty() && is_searched(node->decl) && lacks_sets(node->decl) &&
            has_multiply(node))
            add_hook_read(node);
    hold_functions();
    if (!flag_generate_lto)
        return 0;
    const Nodes multiplying = functions_that_multiply();
    for (cgraph_node *node : functions_callees_first()) {
        if (!is_asked_for(node) || !multiplying.count(node))
            continue;
        add_link_guard(node);
        if (!flag_fat_lto_objects)
            count_deferred();
    }
    return 0;
}

// Clones come first and then callers, so that each starts from the same bodies as in the trial.
void install(const std::vector<Version> &verdicts) {
    for (const bool in_place : {false, true}) {
        for (auto version = verdicts.rbegin(); version != verdicts.rend(); ++version) {
            if (!version->refusal.empty() || in_place != replaces_original(*version))
                continue;
            const bool is_local = version->original->local;
            Length length;
            cgraph_node *body = build_version(*version, in_place, length);
            await_body(body->decl, *version);
            if (!is_local)
                keep_for_export(body);
            if (!in_place || version->choice != Selection::asked)
                silence_warnings_in(body->decl);
            if (!in_place)
                lead_calls_to(body, *version);
        }
    }
}

// GCC has already removed what it found unused, and would now emit all the rest.
void remove_inlined_helpers(const Nodes &called, const std::vector<Version> &verdicts) {
    const std::vector<cgraph_node *> functions = functions_callees_first();
    for (auto at = functions.rbegin(); at != functions.rend(); ++at) {
        cgraph_node *node = *at;
        const bool has_version = std::any_of(verdicts.begin(), verdicts.end(), [&](auto &version) {
            return version.original == node && version.refusal.empty();
        });
        if (called.count(node) && !has_version && !node->callers && !node->referred_to_p() &&
            !node->same_comdat_group && node->can_remove_if_no_direct_calls_and_refs_p())
            node->remove();
    }
}

unsigned end_selection(function *) {
    if (in_lto_p) {
        adopt_compile_time_options();
        extend_auto_to_callers();
    }
    if (!in_trial() && (seen_error() || !may_have_proposals()))
        return 0;
    note_split_checks();
    const bool wants_forecasts = !in_trial() && is_report_read();
    const std::vector<Version> verdicts = in_trial() ? std::vector<Version>() : run_trial();
    if (in_trial()) {
        enter_contest(propose_versions(), wants_forecasts);
        return 0;
    }
    open_report(verdicts);
    Nodes called;
    for (cgraph_node *node : functions_callees_first())
        if (node->callers)
            called.insert(node);
    install(verdicts);
    remove_inlined_helpers(called, verdicts);
    return 0;
}

unsigned remove_any_markers(function *fun) {
    return flag_lto || in_lto_p || !options.hook.empty() ? remove_markers(fun) : 0;
}

} // namespace

void register_selection(const char *plugin_name) {
    register_callback(
        plugin_name, PLUGIN_ALL_IPA_PASSES_START, [](void *, void *) { follow_inlining(); },
        nullptr);
    insert_pass(SIMPLE_IPA_PASS, "dualcarry_tags", begin_selection, PASS_POS_INSERT_AFTER,
                "build_ssa_passes");
    insert_pass(GIMPLE_PASS, "dualcarry_flatten", end_flattening, PASS_POS_INSERT_AFTER, "einline");
    insert_pass(SIMPLE_IPA_PASS, "dualcarry_select", end_selection, PASS_POS_INSERT_AFTER,
                "simdclone");
    insert_pass(GIMPLE_PASS, "dualcarry_markers", remove_any_markers, PASS_POS_INSERT_BEFORE,
                "ehdisp");
    register_trial(plugin_name);
    register_judge(plugin_name);
}

} // namespace dualcarry
