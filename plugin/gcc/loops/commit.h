// Replaces a loop with the code that was proved equal to it, as one asm. GCC then allocates that
// asm's registers along with the rest of the function's.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_COMMIT_H
#define DUALCARRY_GCC_LOOPS_COMMIT_H

#include "gcc/loops/lift.h"

namespace dualcarry {

// To GCC a local is alive from a mention to the end of its scope, and may share its stack slot
// outside that. New code mentions only a number, which may come from an earlier life of the local.
// So the scopes of those that the blocks may access no longer end.
void keep_locals_alive(const std::vector<basic_block> &blocks);

// If there is a guard, a copy of the loop stays for when it fails. The caller must clean up the
// control flow and the virtual operands.
void commit_loop(Shape &shape, const LiftedLoop &lifted, const LoopOutcome &outcome,
                 bool is_compact);

} // namespace dualcarry

#endif
