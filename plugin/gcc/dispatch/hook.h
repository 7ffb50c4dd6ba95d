// The user's variable that hook= names, which stands in for the test of the processor.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_HOOK_H
#define DUALCARRY_GCC_DISPATCH_HOOK_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// It is declared if need be. One of another type than int is a fatal error.
tree hook_variable();

// Whether one test on entry holds until the function returns. Without a hook it always does.
bool leaves_hook_alone(cgraph_node *node);

} // namespace dualcarry

#endif
