// SPDX-License-Identifier: GPL-3.0-or-later
// Proves finished code equal to a loop, for every number of trips and however the pointers overlap
// outside the code's gaps. It knows nothing of how the code was made: a wrong hint can make the
// proof fail, but never succeed.
#ifndef DUALCARRY_LOOP_INDUCTION_H
#define DUALCARRY_LOOP_INDUCTION_H

#include "loop/blocks.h"

// NULL if the code is proved; else a complaint, which lives in the workspace of the loop's body.
const char *validate_loop(const Loop *loop, const LoopCode *code, InstructionSets sets);

#endif
