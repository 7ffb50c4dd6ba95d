// Puts a loop of joined blocks ahead of the nest, which stays for the trips that they do not do.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_COMMIT_H
#define DUALCARRY_GCC_NESTS_COMMIT_H

#include "gcc/nests/joined.h"

namespace dualcarry {

// The function must be in loop-closed form. The caller must clean up the control flow, the loops
// and the virtual operands. `last` may be null.
void commit_blocks(JoinedBlock &repeated, JoinedBlock *last);

} // namespace dualcarry

#endif
