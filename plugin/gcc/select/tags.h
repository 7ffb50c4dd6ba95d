// What selection knows of a function, from the source and from what GCC has inlined into it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_TAGS_H
#define DUALCARRY_GCC_SELECT_TAGS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// From here on, a function takes note of the tagged functions that are inlined into it.
void follow_inlining();

// Tags the functions of this file. None may have been inlined yet.
void tag_functions();

// Under -flto, brings back the options that the files were compiled with.
void adopt_compile_time_options();

// Under -flto. A file without arithmetic has no tags, but may call or inline that of another.
void extend_auto_to_callers();

// Marked or named, and not skipped.
bool is_asked_for(const cgraph_node *node);

// Asked for, if at all, only by a pattern.
bool is_named_by_wildcard(tree fndecl);

// Whether it was compiled under auto, and carries or is in a file that multiplies.
bool is_automatic(tree fndecl);

// The functions that were asked for, and that are inlined into this one.
std::vector<tree> guests_of(tree fndecl);

// Whether it may be rewritten though nobody asked for it.
bool is_searched(tree fndecl);

// Whether it is a skipped multiply, or has one inlined.
bool is_barred(tree fndecl);

} // namespace dualcarry

#endif
