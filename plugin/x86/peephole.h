// SPDX-License-Identifier: GPL-3.0-or-later
// Shortens the way from a carry to what it selects.
#ifndef DUALCARRY_X86_PEEPHOLE_H
#define DUALCARRY_X86_PEEPHOLE_H

#include "chain/choices.h"
#include "x86/steps.h"

// The plan must have no dead steps, and may have some afterwards.
void shorten_carries(Plan *plan, Oracle *oracle);

#endif
