// Fits the steps of preparation into GCC's pipeline.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/prepare.h"

#include "gcc/passes.h"
#include "gcc/prepare/steps.h"
#include "gcc/select/attribute.h"

namespace dualcarry {
namespace {

constexpr char prepared_tag[] = "dualcarry prepared";
constexpr char request_tag[] = "dualcarry on request";
constexpr char silent_tag[] = "dualcarry silent";

const char *const tidying_passes[] = {"fixup_cfg", "ccp",  "forwprop", "esra",  "ealias",
                                      "fre",       "evrp", "ccp",      "cddce", "ehcleanup"};

// The loop vectoriser and loop distribution need no entry: they run after unrolling, so they see
// only the loops that survive it, which should stay as fast as GCC can make them.
const char *const held_off_passes[] = {
    // These move limbs into vector registers.
    "slp",
    "stv",
    "store-merging",
#if BUILDING_GCC_MAJOR >= 12
    // It tangles selects on one condition into a branch, before they can be converted.
    "threadfull",
#endif
};

void hold_off_passes(void *gate, void *) {
    if (!current_function_decl || !current_pass->name || !is_prepared(current_function_decl))
        return;
    for (const char *name : held_off_passes)
        if (strcmp(current_pass->name, name) == 0)
            *static_cast<bool *>(gate) = false;
}

bool were_warnings_off = false;

void begin_silence(void *, void *) {
    were_warnings_off = warnings_are_off();
    warnings_are_off() |= has_attribute(current_function_decl, silent_tag);
}

// The rewrite has warnings of its own.
unsigned end_silence(function *) {
    warnings_are_off() = were_warnings_off;
    return 0;
}

decltype(targetm.sched.reassociation_width) width_of_target;

// A sum that is split for parallel adders no longer shows its carries.
int reassociation_width(unsigned operation, machine_mode mode) {
    return SCALAR_INT_MODE_P(mode) && is_prepared(current_function_decl)
               ? 1
               : width_of_target(operation, mode);
}

struct PreparationStep {
    const char *name; // As in -fdump-tree-all.
    PassBody *run;
    pass_positioning_ops side;
    const char *anchor;
};

const PreparationStep steps[] = {
    // Inlining is over and constants have been propagated; all scalar clean-up is still to come.
    {"dualcarry_unroll", unroll_constant_loops, PASS_POS_INSERT_BEFORE, "cunrolli"},
    // Unrolling has made offsets constant.
    {"dualcarry_moves", split_block_moves, PASS_POS_INSERT_AFTER, "cunrolli"},
#if BUILDING_GCC_MAJOR < 12
    // Here this pass and "vrp", which cannot be held off, do the tangling of "threadfull".
    {"dualcarry_first_selects", convert_branches_to_selects, PASS_POS_INSERT_BEFORE, "thread"},
#endif
    // Local arrays are scalars now, so the arms of a select hold no loads.
    {"dualcarry_selects", convert_branches_to_selects, PASS_POS_INSERT_AFTER, "sra"},
    // A multiply is one block by now, and the passes that remove its dead stores are still to come.
    {"dualcarry_overlap", version_for_overlap, PASS_POS_INSERT_AFTER, "dualcarry_selects"},
    // GCC has widened what it can.
    {"dualcarry_widening", widen_constant_products, PASS_POS_INSERT_AFTER, "widening_mul"},
    // No later pass on GIMPLE shares values again.
    {"dualcarry_crossings", repeat_cheap_values, PASS_POS_INSERT_AFTER, "dualcarry_widening"},
};

} // namespace

void register_preparation(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, hold_off_passes, nullptr);
    for (const char *name : held_off_passes)
        require_pass(name);
    for (const char *name : tidying_passes)
        require_pass(name);
    register_callback(plugin_name, PLUGIN_ALL_PASSES_START, begin_silence, nullptr);
    insert_step(RTL_PASS, "dualcarry_silence", end_silence, PASS_POS_INSERT_AFTER, "reload");
    width_of_target = std::exchange(targetm.sched.reassociation_width, reassociation_width);
    for (const PreparationStep &step : steps)
        insert_step(GIMPLE_PASS, step.name, step.run, step.side, step.anchor);
}

void mark_prepared(tree fndecl) {
    add_attribute(fndecl, prepared_tag);
}

void mark_on_request(tree fndecl) {
    add_attribute(fndecl, request_tag);
}

bool is_on_request(tree fndecl) {
    return has_attribute(fndecl, request_tag);
}

void silence_warnings_in(tree fndecl) {
    add_attribute(fndecl, silent_tag);
}

void run_tidying_passes() {
    const bool were_off = std::exchange(warnings_are_off(), true);
    for (const char *name : tidying_passes)
        run_pass(name);
    warnings_are_off() = were_off;
}

bool is_prepared(tree fndecl) {
    return has_attribute(fndecl, prepared_tag);
}

} // namespace dualcarry
