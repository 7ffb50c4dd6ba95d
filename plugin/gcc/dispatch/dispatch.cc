// Decides which functions dispatch, and points the calls within each clone past the dispatchers.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/dispatch.h"

#include "gcc/dispatch/body.h"
#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/hook.h"
#include "gcc/options.h"
#include "gcc/select/attribute.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

constexpr HOST_WIDE_INT needed_sets = OPTION_MASK_ISA_BMI2 | OPTION_MASK_ISA_ADX;

constexpr long many_calls = 4;

// A caller is compiled twice, which is worth it only if the multiplies are a good part of it.
constexpr long most_instructions_per_call = 100;

// Why the function cannot pass its arguments on to a clone, or null.
const char *forwarding_obstacle(cgraph_node *node) {
    if (stdarg_p(TREE_TYPE(node->decl)))
        return "it takes variable arguments";
    if (DECL_STATIC_CHAIN(node->decl))
        return "it is a nested function";
    if (!can_clone(node) || DECL_STRUCT_FUNCTION(node->decl)->calls_setjmp ||
        has_attribute(node->decl, "interrupt") || DECL_FUNCTION_VERSIONED(node->decl))
        return "it cannot be cloned";
    return nullptr;
}

long size_of_body(const cgraph_node *node) {
    long size = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
        size += estimate_num_insns_seq(bb_seq(block), &eni_size_weights);
    return size;
}

class Dispatch {
  public:
    explicit Dispatch(const Subjects &subjects) {
        for (const Subject *subject : subjects) {
            if (subject->body == subject->node)
                continue;
            dispatchers.push_back(subject->node);
            with_adx[subject->node] = subject->body;
            checks[subject->node] = 1;
        }
        for (const Subject *subject : subjects)
            settled.insert({subject->node, subject->body});
    }

    void install() {
        if (dispatchers.empty())
            return;
        for (cgraph_node *node : functions_callees_first())
            if (!settled.count(node))
                consider_caller(node);

        std::vector<cgraph_node *> baselines;
        for (cgraph_node *node : dispatchers) {
            baselines.push_back(clone_function(node, "baseline"));
            if (leaves_hook_alone(node))
                bypass_checks(with_adx[node]);
        }
        for (size_t i = 0; i < dispatchers.size(); i++) {
            cgraph_node *const clones[] = {with_adx[dispatchers[i]], baselines[i]};
            // Inlined, a clone would put its prologue before the check.
            for (const cgraph_node *clone : clones) {
                keep_out_of_line(clone->decl);
                add_attribute(clone->decl, "noclone");
            }
            replace_body_with_choice(dispatchers[i], clones[0], clones[1]);
        }
    }

  private:
    long checks_in(const cgraph_edge *call) const {
        const auto entry = checks.find(callee_of(call));
        return entry != checks.end() && binds_here(call->callee) ? entry->second : -1;
    }

    void consider_caller(cgraph_node *node) {
        long count = 0, sites = 0;
        bool reaches_dispatcher = false;
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee) {
            const long inside = checks_in(call);
            reaches_dispatcher |= inside >= 0;
            if (inside > 0) {
                sites++;
                count += bb_loop_depth(gimple_bb(call->call_stmt)) > 0 ? many_calls : inside;
            }
        }
        if (!reaches_dispatcher || !can_have_clone(node) ||
            size_of_body(node) > most_instructions_per_call * (sites + 2))
            return;
        if (count < many_calls || DECL_EXTERNAL(node->decl) ||
            has_attribute(node->decl, "always_inline")) {
            checks[node] = std::min(count, many_calls);
            return;
        }
        // Its one check is too rare to count in its own callers.
        checks[node] = 0;
        dispatchers.push_back(node);
        with_adx[node] = clone_with_adx(node);
    }

    static bool can_have_clone(cgraph_node *node) {
        return opt_for_fn(node->decl, optimize) && !opt_for_fn(node->decl, optimize_size) &&
               !is_skipped(node->decl) && !node->parallelized_function &&
               !has_attribute(node->decl, "target_clones") && needs_dispatch(node->decl) &&
               dispatch_obstacle(node).empty() && leaves_hook_alone(node);
    }

    // A helper on the way to a dispatcher is cloned too, and stays as inlinable as it was.
    void bypass_checks(cgraph_node *clone) {
        redirect_calls(clone, [&](const cgraph_edge *call) -> cgraph_node * {
            cgraph_node *callee = callee_of(call);
            const long inside = checks_in(call);
            if (inside < 0 || (inside == 0 && !with_adx.count(callee)))
                return nullptr;
            if (!with_adx.count(callee))
                bypass_checks(with_adx[callee] = clone_with_adx(callee));
            return with_adx[callee];
        });
    }

    std::vector<cgraph_node *> dispatchers;
    std::map<cgraph_node *, cgraph_node *> with_adx;
    std::map<cgraph_node *, long> checks; // How many a call makes, for functions that have clones.
    Nodes settled;
};

} // namespace

HOST_WIDE_INT instruction_sets(tree fndecl) {
    return target_opts_for_fn(fndecl)->x_ix86_isa_flags;
}

bool needs_dispatch(tree fndecl) {
    return (instruction_sets(fndecl) & needed_sets) != needed_sets;
}

std::string dispatch_obstacle(cgraph_node *node) {
    const HOST_WIDE_INT missing = needed_sets & ~instruction_sets(node->decl);
    std::string why;
    if (!options.dispatch)
        why = "dispatch=no is given";
    else if (target_opts_for_fn(node->decl)->x_ix86_isa_flags_explicit & missing)
        why = "that was asked for";
    else if (const char *obstacle = forwarding_obstacle(node))
        why = std::string(obstacle) + ", which rules out dispatch";
    else
        return "";

    if (missing == needed_sets)
        return "BMI2 and ADX are off for this function, and " + why + "; compile with -mbmi2 -madx";
    return TARGET_ADX_P(missing)
               ? "ADX is off for this function, and " + why + "; compile with -madx"
               : "BMI2 is off for this function, and " + why + "; compile with -mbmi2";
}

cgraph_node *clone_with_adx(cgraph_node *node) {
    // Older compilers forget the function's own target unless it is repeated.
    tree own = lookup_attribute("target", DECL_ATTRIBUTES(node->decl));
    tree arguments = own ? copy_list(TREE_VALUE(own)) : NULL_TREE;
    // This one must stand alone.
    if (arguments && strcmp(TREE_STRING_POINTER(TREE_VALUE(arguments)), "default") == 0)
        arguments = NULL_TREE;
    for (const char *set : {"bmi2", "adx"})
        arguments =
            chainon(arguments, build_tree_list(NULL_TREE, build_string(strlen(set) + 1, set)));
    return clone_function(node, "adx", build_tree_list(get_identifier("target"), arguments));
}

void install_dispatch(const Subjects &subjects) {
    Dispatch(subjects).install();
}

} // namespace dualcarry
