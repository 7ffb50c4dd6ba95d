// SPDX-License-Identifier: GPL-3.0-or-later
// Tries plans and schedules, and ranks them by the cost model.
#ifndef DUALCARRY_SCHED_SEARCH_H
#define DUALCARRY_SCHED_SEARCH_H

#include "algebra/sums.h"
#include "sched/schedule.h"

// Enough to make the same code again.
typedef struct {
    unsigned choices;
    Policy policy;
    Cost cost;
} Candidate;

typedef VEC(Candidate) Candidates;

typedef struct {
    const Graph *graph;
    Code *code;
} Draft;

// The best schedule of each distinct plan, cheapest first. Refuses if none fits the target.
Candidates search(const Sums *sums, const Target *target);

Draft draft_candidate(Workspace *ws, const Sums *sums, const Target *target,
                      const Candidate *candidate);

#endif
