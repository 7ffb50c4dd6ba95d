// SPDX-License-Identifier: GPL-3.0-or-later
// Gives a scheduled plan its registers and stack slots.
#ifndef DUALCARRY_SCHED_ALLOCATE_H
#define DUALCARRY_SCHED_ALLOCATE_H

#include "x86/steps.h"

// Refuses a plan that does not fit the target. The code lives in the plan's workspace.
Code *allocate(Workspace *ws, const Plan *plan, const int *order, const Target *target);

#endif
