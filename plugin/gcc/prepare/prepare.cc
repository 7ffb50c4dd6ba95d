// Readies the chosen functions, and fits the steps of preparation into GCC's pipeline.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/prepare.h"

#include "gcc/crash.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/output/export.h"
#include "gcc/passes.h"
#include "gcc/prepare/steps.h"
#include "gcc/report.h"
#include "gcc/select/attribute.h"
#include "gcc/select/link-guard.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

// An attribute, because those are streamed for LTO. The space keeps it out of the user's reach.
constexpr char prepared_tag[] = "dualcarry prepared";

void prepare(const Subject &subject) {
    tree fndecl = subject.body->decl;
    add_attribute(fndecl, prepared_tag);
    set_expectation(fndecl, subject);

    // The body must reach the RTL passes exactly once, under its own name.
    keep_out_of_line(fndecl);
    add_attribute(fndecl, "noclone");
    add_attribute(fndecl, "no_icf");
    keep_for_export(subject.body);

    if (flag_generate_lto) {
        add_link_guard(subject.body);
        if (!flag_fat_lto_objects)
            count_deferred();
    }
}

// The loop vectoriser and loop distribution need no entry: they run after unrolling, so they see
// only the loops that survive it, which should stay as fast as GCC can make them.
const char *const held_off_passes[] = {
    // These move limbs into vector registers.
    "slp",
    "stv",
    "store-merging",
    // These tangle selects on one condition into a branch, before they can be converted.
    "ethread",
#if BUILDING_GCC_MAJOR >= 12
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

struct Step {
    const char *name; // As in -fdump-tree-all.
    unsigned (*run)(function *);
    pass_positioning_ops side;
    const char *anchor;
};

const Step steps[] = {
    {"dualcarry_guard", remove_link_guard, PASS_POS_INSERT_BEFORE, "cunrolli"},
    {"dualcarry_exits", respell_exit_tests, PASS_POS_INSERT_BEFORE, "cunrolli"},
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
};

class StepPass final : public gimple_opt_pass {
  public:
    explicit StepPass(const Step &step)
        : gimple_opt_pass({GIMPLE_PASS, step.name, OPTGROUP_NONE, TV_PLUGIN_RUN,
                           PROP_cfg | PROP_ssa, 0, 0, 0, 0},
                          g),
          run(step.run) {}

    bool gate(function *fun) override {
        return is_prepared(fun->decl);
    }
    unsigned execute(function *fun) override {
        return run(fun);
    }

  private:
    unsigned (*run)(function *);
};

} // namespace

void register_preparation(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, hold_off_passes, nullptr);
    for (const char *name : held_off_passes)
        require_pass(name);
    register_flattening(plugin_name);
    for (const Step &step : steps)
        insert_pass(new StepPass(step), step.side, step.anchor);
}

void prepare_functions(const Subjects &subjects) {
    for (Subject *subject : subjects) {
        note_work_on(subject->node->decl);
        if (needs_dispatch(subject->node->decl))
            subject->body = clone_with_adx(subject->node);
    }
    arrange_inlining(subjects);
    for (const Subject *subject : subjects)
        prepare(*subject);
    install_dispatch(subjects);
}

bool is_to_be_rewritten(tree fndecl) {
    return in_trial() ? is_on_trial(fndecl) : is_prepared(fndecl);
}

bool is_prepared(tree fndecl) {
    return has_attribute(fndecl, prepared_tag);
}

} // namespace dualcarry
