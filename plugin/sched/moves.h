// SPDX-License-Identifier: GPL-3.0-or-later
// Parallel moves between registers.
#ifndef DUALCARRY_SCHED_MOVES_H
#define DUALCARRY_SCHED_MOVES_H

#include "x86/code.h"

// Appends moves and exchanges after which each register holds what `source[register]` held before.
// A register whose source is NO_GPR is left alone.
void emit_parallel_move(Workspace *ws, Code *code, const Gpr source[GPR_COUNT]);

#endif
