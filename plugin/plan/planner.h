// SPDX-License-Identifier: GPL-3.0-or-later
// Turns sums into a plan. Where experts would differ, the caller chooses.
#ifndef DUALCARRY_PLAN_PLANNER_H
#define DUALCARRY_PLAN_PLANNER_H

#include "algebra/sums.h"
#include "plan/plan.h"

// Refuses sums that depend on each other in a circle.
Plan *make_plan(Workspace *ws, const Sums *sums, unsigned choices, int registers);

#endif
