// Chooses the functions to prepare, and fits the steps of preparation into GCC's pipeline.
//
// The choice is made once every body is lowered and before any is inlined or optimised, so a
// function that is turned down has not been touched.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare.h"

#include "gcc/attribute.h"
#include "gcc/export.h"
#include "gcc/prepare-steps.h"
#include "gcc/report.h"

namespace dualcarry {
namespace {

// An attribute, because those are streamed for LTO. The space keeps it out of the user's reach.
constexpr char prepared_tag[] = "dualcarry prepared";

void add_attribute(tree fndecl, const char *name) {
    if (!lookup_attribute(name, DECL_ATTRIBUTES(fndecl)))
        DECL_ATTRIBUTES(fndecl) =
            tree_cons(get_identifier(name), NULL_TREE, DECL_ATTRIBUTES(fndecl));
}

void prepare(tree fndecl) {
    add_attribute(fndecl, prepared_tag);
    add_attribute(fndecl, "flatten");

    // The body must reach the RTL passes exactly once, under its own name.
    for (const char *name : {"noinline", "noclone", "no_icf"})
        add_attribute(fndecl, name);
    DECL_UNINLINABLE(fndecl) = true;
    DECL_NO_INLINE_WARNING_P(fndecl) = true;
    keep_for_export(cgraph_node::get(fndecl));
}

// Callees come first: once prepared, a callee stays out of line, which its callers must know.
std::vector<cgraph_node *> marked_functions_callees_first() {
    std::vector<cgraph_node *> order(symtab->cgraph_count);
    order.resize(ipa_reverse_postorder(order.data()));

    std::vector<cgraph_node *> marked;
    // An outlined OpenMP region inherits its parent's attributes, but the user did not mark it.
    std::copy_if(order.rbegin(), order.rend(), std::back_inserter(marked), [](cgraph_node *node) {
        return node->has_gimple_body_p() && is_marked(node->decl) && !node->parallelized_function;
    });
    return marked;
}

void choose_functions(void *, void *) {
    // At link time, the choice was made when each file was compiled.
    if (in_lto_p)
        return;

    std::map<int, std::pair<tree, std::string>> kept_in_source_order;
    for (cgraph_node *node : marked_functions_callees_first()) {
        const std::string reason = reason_to_keep(node);
        if (reason.empty())
            prepare(node->decl);
        else
            kept_in_source_order[node->order] = {node->decl, reason};
    }
    for (const auto &[order, kept] : kept_in_source_order)
        report_kept(kept.first, kept.second.c_str());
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
    "threadfull",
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
    // Inlining is over and constants have been propagated; all scalar clean-up is still to come.
    {"dualcarry_unroll", unroll_constant_loops, PASS_POS_INSERT_BEFORE, "cunrolli"},
    // Unrolling has made offsets constant.
    {"dualcarry_moves", split_block_moves, PASS_POS_INSERT_AFTER, "cunrolli"},
    // Local arrays are scalars now, so the arms of a select hold no loads.
    {"dualcarry_selects", convert_branches_to_selects, PASS_POS_INSERT_AFTER, "sra"},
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
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, choose_functions, nullptr);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, hold_off_passes, nullptr);
    for (const Step &step : steps) {
        register_pass_info position = {new StepPass(step), step.anchor, 1, step.side};
        register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &position);
    }
}

bool is_prepared(tree fndecl) {
    return lookup_attribute(prepared_tag, DECL_ATTRIBUTES(fndecl)) != NULL_TREE;
}

} // namespace dualcarry
