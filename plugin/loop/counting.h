// SPDX-License-Identifier: GPL-3.0-or-later
// Shows that a loop's code ends, and that the trips of the blocks on its way add up to the number
// that the counter held on entry, whatever that was.
#ifndef DUALCARRY_LOOP_COUNTING_H
#define DUALCARRY_LOOP_COUNTING_H

#include "loop/blocks.h"

// Refuses otherwise. The blocks' own instructions must leave the counter alone.
void check_counting(Workspace *ws, const LoopCode *code, uint64_t most_trips);

#endif
