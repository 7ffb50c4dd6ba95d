// SPDX-License-Identifier: GPL-3.0-or-later
// Shortens the way from a carry to what it selects or scales.
#ifndef DUALCARRY_PLAN_PEEPHOLE_H
#define DUALCARRY_PLAN_PEEPHOLE_H

#include "plan/plan.h"

// The plan must have no dead steps, and may have some afterwards.
void shorten_carries(Plan *plan);

#endif
