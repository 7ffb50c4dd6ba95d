// The attributes of a function's type are not in question, since the copy has the same type.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/inheritance.h"

namespace dualcarry {
namespace {

enum {
    of_body = 1, // It says how the body is compiled or what it does, so a copy has it too.
    binding = 2, // It would be lost in a caller that lacks it.
};

const std::pair<int, std::set<std::string>> known[] = {
    {of_body, {"aligned",
               "always_inline",
               "artificial",
               "const",
               "dualcarry",
               "flatten",
               "hot",
               "leaf",
               "malloc",
               "no_dualcarry",
               "no_icf",
               "noclone",
               "non overlapping",
               "noreturn",
               "nothrow",
               "optimize",
               "pure",
               "retain",
               "target",
               "warn_unused_result"}},
    {of_body | binding,
     {"cold",
      "fentry_name",
      "fentry_section",
      "function_return",
      "indirect_branch",
      "no_address_safety_analysis",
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
      "noinline",
      "noipa",
      "patchable_function_entry",
      "section",
      "stack_protect",
      "zero_call_used_regs"}},
    {binding, {"error", "ms_hook_prologue", "warning"}},
    {0, {"*dealloc",     "abi_tag",     "cf_check",           "constructor",
         "deprecated",   "destructor",  "externally_visible", "gnu_inline",
         "maybe_unused", "no_dangling", "no_reorder",         "nodirect_extern_access",
         "nodiscard",    "noplt",       "omp declare simd",   "omp declare target",
         "simd",         "symver",      "tainted_args",       "unavailable",
         "unused",       "used",        "visibility",         "weak"}},
};

const char *name_of(tree attribute) {
    return IDENTIFIER_POINTER(get_attribute_name(attribute));
}

// Negative for one that is not known. The plugin's own tags go with the body.
int kind_of(tree attribute) {
    const std::string name = name_of(attribute);
    if (name.rfind("dualcarry ", 0) == 0)
        return of_body;
    for (const auto &[kind, names] : known)
        if (names.count(name))
            return kind;
    return -1;
}

// Of those whose names begin with `prefix`.
bool has_binding_attributes_of(tree fndecl, tree other, const char *prefix) {
    for (tree attribute = DECL_ATTRIBUTES(other); attribute; attribute = TREE_CHAIN(attribute)) {
        if (!(kind_of(attribute) & binding) ||
            std::string(name_of(attribute)).rfind(prefix, 0) != 0)
            continue;
        tree own = lookup_attribute(name_of(attribute), DECL_ATTRIBUTES(fndecl));
        if (!own || !attribute_value_equal(own, attribute))
            return false;
    }
    return true;
}

} // namespace

const char *unknown_attribute(tree fndecl) {
    for (tree attribute = DECL_ATTRIBUTES(fndecl); attribute; attribute = TREE_CHAIN(attribute))
        if (kind_of(attribute) < 0)
            return name_of(attribute);
    return nullptr;
}

tree inherited_attributes(tree fndecl) {
    tree inherited = NULL_TREE;
    for (tree attribute = DECL_ATTRIBUTES(fndecl); attribute; attribute = TREE_CHAIN(attribute))
        if (kind_of(attribute) & of_body)
            inherited = tree_cons(TREE_PURPOSE(attribute), TREE_VALUE(attribute), inherited);
    return nreverse(inherited);
}

// A caller's exemption from a sanitizer must not spread to the callee.
bool attributes_allow_inlining(tree caller, tree callee) {
    return !unknown_attribute(callee) && has_binding_attributes_of(caller, callee, "") &&
           (!flag_sanitize || has_binding_attributes_of(callee, caller, "no_sanitize"));
}

} // namespace dualcarry
