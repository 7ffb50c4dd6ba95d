// Teaches GCC the two attributes, and diagnoses them on anything but a function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/attribute.h"

namespace dualcarry {
namespace {

constexpr char mark_name[] = "dualcarry";
constexpr char opt_out_name[] = "no_dualcarry";
constexpr char inline_tag[] = "dualcarry inline";

tree check_placement(tree *node, tree name, tree, int, bool *discard) {
    if (TREE_CODE(*node) != FUNCTION_DECL) {
        warning_at(DECL_SOURCE_LOCATION(*node), OPT_Wattributes,
                   "%qE attribute only applies to functions", name);
        *discard = true;
    } else if (DECL_DECLARED_INLINE_P(*node)) {
        // Later, a definition or a place in a class can make it inline without the user's asking.
        add_attribute(*node, inline_tag);
    }
    return NULL_TREE;
}

// GCC itself diagnoses arguments, and an attribute on a type.
template <const char *name> void register_with_front_end(void *, void *) {
    static attribute_spec attribute;
    attribute.name = name;
    attribute.min_length = attribute.max_length = 0;
    attribute.decl_required = true;
    attribute.handler = check_placement;
    register_attribute(&attribute);
}

} // namespace

void register_attributes(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_ATTRIBUTES, register_with_front_end<mark_name>, nullptr);
    register_callback(plugin_name, PLUGIN_ATTRIBUTES, register_with_front_end<opt_out_name>,
                      nullptr);
}

bool is_marked(tree fndecl) {
    return has_attribute(fndecl, mark_name);
}

bool is_marked_inline(tree fndecl) {
    return is_marked(fndecl) && !DECL_UNINLINABLE(fndecl) &&
           (has_attribute(fndecl, inline_tag) || has_attribute(fndecl, "always_inline"));
}

bool is_opted_out(tree fndecl) {
    return has_attribute(fndecl, opt_out_name);
}

bool has_attribute(tree fndecl, const char *name) {
    return lookup_attribute(name, DECL_ATTRIBUTES(fndecl)) != NULL_TREE;
}

void add_attribute(tree fndecl, const char *name, tree arguments) {
    if (!has_attribute(fndecl, name))
        DECL_ATTRIBUTES(fndecl) =
            tree_cons(get_identifier(name), arguments, DECL_ATTRIBUTES(fndecl));
}

// Clones and template instances share one list.
void drop_attribute(tree fndecl, const char *name) {
    DECL_ATTRIBUTES(fndecl) = remove_attribute(name, copy_list(DECL_ATTRIBUTES(fndecl)));
}

void keep_out_of_line(tree fndecl) {
    drop_attribute(fndecl, "always_inline");
    add_attribute(fndecl, "noinline");
    DECL_DISREGARD_INLINE_LIMITS(fndecl) = false;
    DECL_UNINLINABLE(fndecl) = true;
    DECL_NO_INLINE_WARNING_P(fndecl) = true;
}

} // namespace dualcarry
