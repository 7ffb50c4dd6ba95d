// Under -flto the rewrite happens at link time. This makes a link without the plugin say so.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_LINK_GUARD_H
#define DUALCARRY_GCC_SELECT_LINK_GUARD_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Adds an asm at which the assembler warns, or fails if the rewrite is required.
void add_link_guard(cgraph_node *node);

// The body of a GIMPLE pass that runs only where the rewrite will.
unsigned remove_link_guard(function *fun);

} // namespace dualcarry

#endif
