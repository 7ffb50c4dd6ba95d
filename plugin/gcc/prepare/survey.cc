// Finds the reasons to leave a function alone that show before it is optimised: its
// options, its attributes, and what its body would hold with every helper inlined.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/steps.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/select/attribute.h"
#include "gcc/select/multiplies.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

std::string reason_in_options(tree fndecl) {
    if (!TARGET_64BIT || !TARGET_LP64)
        return "the target is not 64-bit x86 with 64-bit pointers; compile with -m64";
    if (!opt_for_fn(fndecl, optimize))
        return "optimisation is off (-O0); compile with -O2";
    if (opt_for_fn(fndecl, optimize_debug))
        return "-Og does not run the passes it needs; compile with -O2";
    return "";
}

std::string reason_in_declaration(tree fndecl) {
    if (DECL_EXTERNAL(fndecl))
        return "this file only inlines it and emits no body; make it static";
    if (has_attribute(fndecl, "target_clones"))
        return "it has target_clones, whose versions need not have BMI2 and ADX";
    return "";
}

// One function's own statements.
struct Body {
    long size = 1; // Never 0, so that the budget also bounds the walk over callees.
    bool multiplies = false;
    std::vector<cgraph_node *> callees; // One entry for each call.
};

Body scan_body(cgraph_node *node) {
    Body body;
    basic_block block;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl)) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            body.size += estimate_num_insns(gsi_stmt(at), &eni_size_weights);
            body.multiplies |= may_multiply_words(gsi_stmt(at));
        }
    }
    for (cgraph_edge *call = node->callees; call; call = call->next_callee)
        body.callees.push_back(callee_of(call));

    // A helper that is passed by address becomes a direct call once its user is inlined.
    ipa_ref *reference;
    for (unsigned i = 0; node->iterate_reference(i, reference); i++)
        if (auto *helper = dyn_cast<cgraph_node *>(reference->referred);
            helper && helper->definition)
            body.callees.push_back(function_behind(helper));
    return body;
}

// Walks the calls from a function as `flatten` would inline them, until the budget runs out.
class Survey {
  public:
    Survey(const Subject &surveyed, const Nodes &other_subjects)
        : subject(surveyed), out_of_line(other_subjects) {
        add(subject.node, subject.is_flattened());
    }

    std::string reason() const {
        if (size > instruction_budget)
            return "with its helpers inlined it would exceed the budget of " +
                   std::to_string(instruction_budget) + " instructions";
        // `auto` also puts long additions forward.
        if (multiplies || subject.choice == Choice::found)
            return "";
        return "it has no 64x64-bit multiply" + first_call_left;
    }

  private:
    void add(cgraph_node *node, bool is_flattened) {
        if (size > instruction_budget || !being_inlined.insert(node).second)
            return;
        if (!bodies.count(node))
            bodies[node] = scan_body(node);
        const Body &body = bodies[node];
        size += body.size;
        multiplies |= body.multiplies;
        for (cgraph_node *callee : body.callees)
            if (is_flattened || subject.brings_in(callee))
                add_call(callee, is_flattened);
        being_inlined.erase(node);
    }

    void add_call(cgraph_node *callee, bool is_flattened) {
        const char *obstacle = out_of_line.count(callee)  ? "stays out of line"
                               : is_skipped(callee->decl) ? "is skipped"
                                                          : inlining_obstacle(subject.node, callee);
        if (!obstacle)
            add(callee, is_flattened || is_marked_inline(callee->decl));
        else if (first_call_left.empty() && !fndecl_built_in_p(callee->decl))
            first_call_left =
                " of its own, and calls '" + display_name(callee->decl) + "', which " + obstacle;
    }

    const Subject &subject;
    const Nodes &out_of_line;
    std::map<cgraph_node *, Body> bodies;
    std::set<cgraph_node *> being_inlined; // Recursion is not followed.
    long size = 0;
    bool multiplies = false;
    std::string first_call_left; // The likely place of the missing multiply.
};

} // namespace

const char *inlining_obstacle(cgraph_node *caller, cgraph_node *callee) {
    const char *const replaceable =
        "may be replaced at link time and so is not inlined; make that static";
    if (!callee->has_gimple_body_p())
        return callee->alias ? replaceable : "is not defined in this file";
    if (has_attribute(callee->decl, "always_inline"))
        return nullptr;
    if (DECL_UNINLINABLE(callee->decl) || callee->check_calls_comdat_local_p())
        return "stays out of line";
    if (opt_for_fn(caller->decl, flag_no_inline))
        return "is not inlined under -fno-inline";
    if (!binds_here(callee))
        return replaceable;
    // The target's own can_inline_p needs summaries that do not exist yet.
    if (instruction_sets(callee->decl) & ~instruction_sets(caller->decl))
        return "needs more instruction sets and so is not inlined";
    if (has_attribute(callee->decl, "optimize") && !have_same_options(caller->decl, callee->decl))
        return "has optimisation options of its own and so is not inlined";
    return nullptr;
}

std::string reason_to_keep(const Subject &subject, const Nodes &out_of_line) {
    cgraph_node *node = subject.node;
    std::string reason = reason_in_options(node->decl);
    if (reason.empty())
        reason = reason_in_declaration(node->decl);
    if (reason.empty())
        reason = Survey(subject, out_of_line).reason();
    if (reason.empty() && needs_dispatch(node->decl))
        reason = dispatch_obstacle(node);
    return reason;
}

} // namespace dualcarry
