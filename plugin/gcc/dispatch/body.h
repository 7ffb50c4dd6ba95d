// Writes the body of a dispatcher.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_BODY_H
#define DUALCARRY_GCC_DISPATCH_BODY_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Afterwards `node` tests the processor, or the hook, and calls one of its two clones.
void replace_body_with_choice(cgraph_node *node, cgraph_node *with_adx, cgraph_node *baseline);

} // namespace dualcarry

#endif
