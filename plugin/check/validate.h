// SPDX-License-Identifier: GPL-3.0-or-later
// Proves finished code equal to a region, for all inputs and however the pointers overlap. It
// derives everything from the two afresh, and knows nothing of how the code was made.
#ifndef DUALCARRY_CHECK_VALIDATE_H
#define DUALCARRY_CHECK_VALIDATE_H

#include "algebra/normal.h"
#include "x86/code.h"

// NULL if the code is proved; else a complaint, which lives in the region's workspace.
// The cuts are a hint: a bad one can make a proof fail, but never succeed.
const char *validate(const Region *source, Cuts cuts, const Target *target, const Code *code);

// Refuses an instruction that cannot be encoded, or that the target does not allow.
void check_well_formed(Workspace *ws, const Target *target, const Code *code);

#endif
