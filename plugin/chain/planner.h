// SPDX-License-Identifier: GPL-3.0-or-later
// Turns sums into chains. Where experts would differ, the caller chooses.
#ifndef DUALCARRY_CHAIN_PLANNER_H
#define DUALCARRY_CHAIN_PLANNER_H

#include "algebra/sums.h"
#include "chain/chains.h"

// What the planner must know of the target.
typedef struct {
    int registers;
    int carry_flags; // 1 or 2
} Resources;

// Refuses sums that depend on each other in a circle.
Chains *plan_chains(Workspace *ws, const Sums *sums, Choices choices, Resources resources);

#endif
