// Decides whether a function can have a version with BMI2 and ADX, and clones it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/dispatch.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/hook.h"
#include "gcc/dispatch/way-back.h"
#include "gcc/options.h"
#include "gcc/select/attribute.h"

namespace dualcarry {
namespace {

constexpr HOST_WIDE_INT needed_sets = OPTION_MASK_ISA_BMI2 | OPTION_MASK_ISA_ADX;

// Why the function cannot jump to a clone, or null.
const char *forwarding_obstacle(cgraph_node *node) {
    if (stdarg_p(TREE_TYPE(node->decl)))
        return "it takes variable arguments";
    if (DECL_STATIC_CHAIN(node->decl))
        return "it is a nested function";
    if (!can_clone(node) || DECL_STRUCT_FUNCTION(node->decl)->calls_setjmp ||
        DECL_FUNCTION_VERSIONED(node->decl) ||
        lookup_attribute("interrupt", TYPE_ATTRIBUTES(TREE_TYPE(node->decl))))
        return "it cannot be cloned";
    if (!options.hook.empty() && DECL_THREAD_LOCAL_P(hook_variable()))
        return "the hook is thread-local";
    return nullptr;
}

HOST_WIDE_INT instruction_sets(tree fndecl) {
    return target_opts_for_fn(fndecl)->x_ix86_isa_flags;
}

// A target attribute would reset other options too, such as -mstackrealign.
void add_instruction_sets(tree fndecl) {
    auto values = std::make_unique<gcc_options>(global_options);
    auto given = std::make_unique<gcc_options>(global_options_set);
    cl_target_option_restore(values.get(), given.get(), target_opts_for_fn(fndecl));
    values->x_ix86_isa_flags |= needed_sets;
    DECL_FUNCTION_SPECIFIC_TARGET(fndecl) = build_target_option_node(values.get(), given.get());
    ix86_reset_previous_fndecl();
}

} // namespace

// GCC's own test also compares what else a target attribute can change.
bool has_instruction_sets_of(tree fndecl, tree other) {
    return !(instruction_sets(other) & ~instruction_sets(fndecl)) &&
           targetm.target_option.can_inline_p(fndecl, other);
}

bool lacks_sets(tree fndecl) {
    return (instruction_sets(fndecl) & needed_sets) != needed_sets;
}

bool can_test_length(cgraph_node *node) {
    return !forwarding_obstacle(node) && !flag_split_stack && !node->optimize_for_size_p();
}

bool can_have_version(cgraph_node *node) {
    return lacks_sets(node->decl) ? dispatch_obstacle(node).empty()
                                  : !copy_forbidden(DECL_STRUCT_FUNCTION(node->decl));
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

cgraph_node *clone_for_version(const Version &version) {
    cgraph_node *original = version.original;
    std::string suffix;
    for (const Constant &constant : version.constants)
        suffix += (constant.table ? "table" + std::to_string(constant.table->order)
                                  : "is" + std::to_string(static_cast<uint64_t>(constant.number))) +
                  ".";
    suffix += version.adds_sets || !lacks_sets(original->decl) ? "adx" : "base";
    cgraph_node *clone = clone_function(original, suffix.c_str());
    if (version.adds_sets)
        add_instruction_sets(clone->decl);
    if (version.is_for_common_length() || (version.constants.empty() && version.adds_sets))
        open_way_back(clone, original);
    // The linker then keeps or drops the two together.
    if ((version.constants.empty() || version.is_for_common_length()) &&
        original->get_comdat_group())
        clone->add_to_same_comdat_group(original);
    return clone;
}

} // namespace dualcarry
