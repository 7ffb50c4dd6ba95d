// Inlines calls after GCC's own inliner has finished.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_INLINE_H
#define DUALCARRY_GCC_PREPARE_INLINE_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Completes "'callee', which ...", or is null if the call is known to be safe to inline into a copy
// of `root`. Arithmetic may give up options that only tune it; other work may rely on any option.
const char *inlining_obstacle(cgraph_node *root, const cgraph_edge *call, bool is_arithmetic);

// The calls are in the current function, and have no obstacle.
void inline_calls(const std::vector<gcall *> &calls);

} // namespace dualcarry

#endif
