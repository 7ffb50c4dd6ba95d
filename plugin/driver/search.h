// SPDX-License-Identifier: GPL-3.0-or-later
// Tries plans and schedules, and ranks them by the cost model. The seed is fixed and the budget
// counts steps, so the same input gives the same result.
#ifndef DUALCARRY_DRIVER_SEARCH_H
#define DUALCARRY_DRIVER_SEARCH_H

#include "chain/planner.h"
#include "driver/effort.h"
#include "sched/schedule.h"

// Enough to make the same code again.
typedef struct {
    Choices choices;
    Policy policy;
    const int *order; // if not NULL, it has been improved from the policy's
    int steps;        // in `order`
    Cost cost;
} Proposal;

typedef VEC(Proposal) Proposals;

typedef struct {
    const Chains *chains;
    const Graph *graph;
    Code *code;
} Draft;

// The best schedule of each distinct plan, cheapest first. Refuses if none fits the target.
Proposals search(const Sums *sums, const Target *target, Effort effort);

Draft draft_proposal(Workspace *ws, const Sums *sums, const Target *target,
                     const Proposal *proposal);

#endif
