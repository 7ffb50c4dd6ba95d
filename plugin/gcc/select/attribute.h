// The attributes dualcarry and no_dualcarry, and the tags by which the plugin's passes talk to each
// other. The attributes only mark a function: select.h decides what follows.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_ATTRIBUTE_H
#define DUALCARRY_GCC_SELECT_ATTRIBUTE_H

#include "gcc/gcc-api.h"

namespace dualcarry {

void register_attributes(const char *plugin_name);

bool is_marked(tree fndecl);
// Marked, and always_inline or declared inline where it is marked.
bool is_marked_inline(tree fndecl);
bool is_opted_out(tree fndecl);

// These serve for any attribute. GCC streams attributes for LTO and copies them to clones, so one
// with a space in its name, which no user can write, makes a tag.
bool has_attribute(tree fndecl, const char *name);
void add_attribute(tree fndecl, const char *name, tree arguments = NULL_TREE);
void drop_attribute(tree fndecl, const char *name);

void keep_out_of_line(tree fndecl);

} // namespace dualcarry

#endif
