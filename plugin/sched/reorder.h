// SPDX-License-Identifier: GPL-3.0-or-later
// Improves a schedule by small moves. The order decides the allocator's copies, spills and memory
// operands, so this searches those too.
#ifndef DUALCARRY_SCHED_REORDER_H
#define DUALCARRY_SCHED_REORDER_H

#include "sched/schedule.h"

// Starts from the policy's schedule and keeps each of `tries` changes that costs no more. `order`
// receives the last, whose cost is returned. A gain at the same length is often the model's own
// noise, and takes a simulation to find.
Cost improve_order(const Graph *graph, Policy policy, int *order, const Target *target, int tries,
                   bool only_shorter);

#endif
