// Finds the reasons to leave a marked function alone that show before it is optimised: its
// options, its attributes, and what its body would hold with every helper inlined.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare-steps.h"

#include "gcc/report.h"

namespace dualcarry {
namespace {

bool has_attribute(tree fndecl, const char *name) {
    return lookup_attribute(name, DECL_ATTRIBUTES(fndecl)) != NULL_TREE;
}

// Target attributes and pragmas included.
HOST_WIDE_INT instruction_sets(tree fndecl) {
    return target_opts_for_fn(fndecl)->x_ix86_isa_flags;
}

std::string reason_in_options(tree fndecl) {
    if (!TARGET_64BIT || !TARGET_LP64)
        return "the target is not 64-bit x86 with 64-bit pointers; compile with -m64";
    if (!opt_for_fn(fndecl, optimize))
        return "optimisation is off (-O0); compile with -O2";
    if (opt_for_fn(fndecl, optimize_debug))
        return "-Og does not run the passes it needs; compile with -O2";

    const HOST_WIDE_INT isa = instruction_sets(fndecl);
    if (!TARGET_BMI2_P(isa) && !TARGET_ADX_P(isa))
        return "BMI2 and ADX are off for this function; compile with -mbmi2 -madx";
    if (!TARGET_BMI2_P(isa))
        return "BMI2 is off for this function; compile with -mbmi2";
    if (!TARGET_ADX_P(isa))
        return "ADX is off for this function; compile with -madx";
    return "";
}

std::string reason_in_declaration(tree fndecl) {
    if (has_attribute(fndecl, "always_inline"))
        return "it is always_inline, so it has no body of its own; mark its callers instead";
    if (DECL_EXTERNAL(fndecl))
        return "this file only inlines it and emits no body; make it static";
    if (has_attribute(fndecl, "target_clones"))
        return "it has target_clones, whose versions need not have BMI2 and ADX";
    return "";
}

bool is_wide_integer(tree type) {
    return INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) >= 64;
}

// Every subscript is scaled by a 64-bit multiply of this kind.
bool is_small_scale(tree factor) {
    return TREE_CODE(factor) == INTEGER_CST && TYPE_PRECISION(TREE_TYPE(factor)) == 64 &&
           wi::min_precision(wi::to_wide(factor), SIGNED) <= 32;
}

bool may_multiply_words(const gimple *stmt) {
    if (const auto *assembly = dyn_cast<const gasm *>(stmt))
        return strcasestr(gimple_asm_string(assembly), "mul") != nullptr;
    if (gimple_call_internal_p(stmt, IFN_MUL_OVERFLOW))
        return true;
    return is_gimple_assign(stmt) && gimple_assign_rhs_code(stmt) == MULT_EXPR &&
           is_wide_integer(TREE_TYPE(gimple_assign_lhs(stmt))) &&
           !is_small_scale(gimple_assign_rhs1(stmt)) && !is_small_scale(gimple_assign_rhs2(stmt));
}

// get_availability cannot tell yet: it relies on the visibility pass.
bool is_interposable(const cgraph_node *node) {
    return !DECL_DECLARED_INLINE_P(node->decl) &&
           is_replaceable(node);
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
        body.callees.push_back(call->callee);

    // A helper that is passed by address becomes a direct call once its user is inlined.
    ipa_ref *reference;
    for (unsigned i = 0; node->iterate_reference(i, reference); i++)
        if (auto *helper = dyn_cast<cgraph_node *>(reference->referred);
            helper && helper->definition)
            body.callees.push_back(helper);
    return body;
}

// Walks the calls from a function as `flatten` would inline them, until the budget runs out.
class Survey {
  public:
    explicit Survey(cgraph_node *function) : root(function) {
        add(root);
    }

    std::string reason() const {
        if (size > instruction_budget)
            return "with its helpers inlined it would exceed the budget of " +
                   std::to_string(instruction_budget) + " instructions";
        if (multiplies)
            return "";
        return "it has no 64x64-bit multiply" + first_call_left;
    }

  private:
    // Completes "'callee', which ...", or is null if the call can be inlined.
    const char *inlining_obstacle(cgraph_node *callee) const {
        if (!callee->has_gimple_body_p())
            return "is not defined in this file";
        if (has_attribute(callee->decl, "always_inline"))
            return nullptr;
        if (DECL_UNINLINABLE(callee->decl))
            return "stays out of line";
        if (opt_for_fn(root->decl, flag_no_inline))
            return "is not inlined under -fno-inline";
        if (is_interposable(callee))
            return "may be replaced at link time and so is not inlined; make that static";
        // The target's own can_inline_p needs summaries that do not exist yet.
        if (instruction_sets(callee->decl) & ~instruction_sets(root->decl))
            return "needs more instruction sets and so is not inlined";
        return nullptr;
    }

    void add(cgraph_node *node) {
        if (size > instruction_budget || !being_inlined.insert(node).second)
            return;
        if (!bodies.count(node))
            bodies[node] = scan_body(node);
        const Body &body = bodies[node];
        size += body.size;
        multiplies |= body.multiplies;
        for (cgraph_node *callee : body.callees)
            add_call(callee->ultimate_alias_target());
        being_inlined.erase(node);
    }

    void add_call(cgraph_node *callee) {
        const char *obstacle = inlining_obstacle(callee);
        if (!obstacle)
            add(callee);
        else if (first_call_left.empty() && !fndecl_built_in_p(callee->decl))
            first_call_left =
                " of its own, and calls '" + display_name(callee->decl) + "', which " + obstacle;
    }

    cgraph_node *const root;
    std::map<cgraph_node *, Body> bodies;
    std::set<cgraph_node *> being_inlined; // Recursion is not followed.
    long size = 0;
    bool multiplies = false;
    std::string first_call_left; // The likely place of the missing multiply.
};

} // namespace

std::string reason_to_keep(cgraph_node *node) {
    std::string reason = reason_in_options(node->decl);
    if (reason.empty())
        reason = reason_in_declaration(node->decl);
    if (reason.empty())
        reason = Survey(node).reason();
    return reason;
}

} // namespace dualcarry
