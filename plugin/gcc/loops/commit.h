// Replaces a loop with the code that was proved equal to it, as one asm. GCC then allocates that
// asm's registers along with the rest of the function's.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_COMMIT_H
#define DUALCARRY_GCC_LOOPS_COMMIT_H

#include "gcc/loops/lift.h"

namespace dualcarry {

// If there is a guard, a copy of the loop stays for when it fails. The caller must clean up the
// control flow and the virtual operands.
void commit_loop(Shape &shape, const LiftedLoop &lifted, const LoopOutcome &outcome,
                 bool is_compact);

} // namespace dualcarry

#endif
