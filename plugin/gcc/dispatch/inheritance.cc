// The attributes of a function's type are not in question, since the copy has the same type.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/inheritance.h"

namespace dualcarry {
namespace {

// These say how the body is compiled, or what it does.
const std::set<std::string> of_the_body = {"aligned",
                                           "always_inline",
                                           "artificial",
                                           "cold",
                                           "const",
                                           "dualcarry",
                                           "fentry_name",
                                           "fentry_section",
                                           "flatten",
                                           "function_return",
                                           "hot",
                                           "indirect_branch",
                                           "leaf",
                                           "malloc",
                                           "no_address_safety_analysis",
                                           "no_dualcarry",
                                           "no_icf",
                                           "no_instrument_function",
                                           "no_profile_instrument_function",
                                           "no_sanitize",
                                           "no_sanitize_address",
                                           "no_sanitize_coverage",
                                           "no_sanitize_thread",
                                           "no_sanitize_undefined",
                                           "no_split_stack",
                                           "no_stack_limit",
                                           "no_stack_protector",
                                           "noclone",
                                           "noinline",
                                           "noipa",
                                           "non overlapping",
                                           "noreturn",
                                           "nothrow",
                                           "optimize",
                                           "patchable_function_entry",
                                           "pure",
                                           "section",
                                           "stack_protect",
                                           "target",
                                           "warn_unused_result",
                                           "zero_call_used_regs"};

// These are about the symbol, or about the calls that the user writes.
const std::set<std::string> of_the_symbol = {"*dealloc",
                                             "abi_tag",
                                             "cf_check",
                                             "constructor",
                                             "deprecated",
                                             "destructor",
                                             "error",
                                             "externally_visible",
                                             "gnu_inline",
                                             "maybe_unused",
                                             "ms_hook_prologue",
                                             "no_dangling",
                                             "no_reorder",
                                             "nodirect_extern_access",
                                             "nodiscard",
                                             "noplt",
                                             "omp declare simd",
                                             "omp declare target",
                                             "retain",
                                             "simd",
                                             "symver",
                                             "tainted_args",
                                             "unavailable",
                                             "unused",
                                             "used",
                                             "visibility",
                                             "warning",
                                             "weak"};

const char *name_of(tree attribute) {
    return IDENTIFIER_POINTER(get_attribute_name(attribute));
}

// The plugin's own tags are among them.
bool is_inherited(tree attribute) {
    const std::string name = name_of(attribute);
    return of_the_body.count(name) || name.rfind("dualcarry ", 0) == 0;
}

} // namespace

const char *unknown_attribute(tree fndecl) {
    for (tree attribute = DECL_ATTRIBUTES(fndecl); attribute; attribute = TREE_CHAIN(attribute))
        if (!is_inherited(attribute) && !of_the_symbol.count(name_of(attribute)))
            return name_of(attribute);
    return nullptr;
}

tree inherited_attributes(tree fndecl) {
    tree inherited = NULL_TREE;
    for (tree attribute = DECL_ATTRIBUTES(fndecl); attribute; attribute = TREE_CHAIN(attribute))
        if (is_inherited(attribute))
            inherited = tree_cons(TREE_PURPOSE(attribute), TREE_VALUE(attribute), inherited);
    return nreverse(inherited);
}

} // namespace dualcarry
