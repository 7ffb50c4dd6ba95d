// Teaches GCC the dualcarry attribute, and diagnoses it on anything but a function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/attribute.h"

namespace dualcarry {
namespace {

constexpr char mark_name[] = "dualcarry";

tree check_placement(tree *node, tree name, tree, int, bool *discard) {
    if (TREE_CODE(*node) != FUNCTION_DECL) {
        warning_at(DECL_SOURCE_LOCATION(*node), OPT_Wattributes,
                   "%qE attribute only applies to functions", name);
        *discard = true;
    }
    return NULL_TREE;
}

// GCC itself diagnoses arguments, and a mark on a type.
void register_with_front_end(void *, void *) {
    static attribute_spec mark;
    mark.name = mark_name;
    mark.min_length = mark.max_length = 0;
    mark.decl_required = true;
    mark.handler = check_placement;
    register_attribute(&mark);
}

} // namespace

void register_mark_attribute(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_ATTRIBUTES, register_with_front_end, nullptr);
}

bool is_marked(tree fndecl) {
    return lookup_attribute(mark_name, DECL_ATTRIBUTES(fndecl)) != NULL_TREE;
}

} // namespace dualcarry
