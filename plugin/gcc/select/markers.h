// Statements that stand for what the plugin will do to a function long after GCC has summed it up.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_MARKERS_H
#define DUALCARRY_GCC_SELECT_MARKERS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Under -flto the rewrite happens at link time. At this marker the assembler of a link without the
// plugin warns, or fails if the rewrite is required.
void add_link_guard(cgraph_node *node);

// Tells GCC that the function reads the hook, so that stores to it stay ahead of the calls.
void add_hook_read(cgraph_node *node);

// The body of a GIMPLE pass that runs only where the rewrite will.
unsigned remove_markers(function *fun);

} // namespace dualcarry

#endif
