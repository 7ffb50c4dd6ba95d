// SPDX-License-Identifier: GPL-3.0-or-later
// Orders a plan's steps within its dependence graph.
#ifndef DUALCARRY_SCHED_SCHEDULE_H
#define DUALCARRY_SCHED_SCHEDULE_H

#include "sched/graph.h"

typedef struct {
    bool by_critical_path; // else chains keep the plan's order
    int lookahead;         // how many steps before its first use a multiply may start
    int registers;         // a step that would need more waits, if another can go
} Policy;

// The steps' numbers in their new order. Refuses a graph with a cycle.
int *schedule(const Graph *graph, Policy policy);

#endif
