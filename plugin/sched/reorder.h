// SPDX-License-Identifier: GPL-3.0-or-later
// Improves a schedule by small moves. The order decides the allocator's copies, spills and memory
// operands, so this searches those too.
#ifndef DUALCARRY_SCHED_REORDER_H
#define DUALCARRY_SCHED_REORDER_H

#include "sched/graph.h"

// Keeps each of `tries` changes that costs no more, and returns the cost of the last. A gain at the
// same length is often the model's own noise, and takes a simulation to find.
Cost improve_order(const Graph *graph, int *order, const Target *target, int tries,
                   bool only_shorter);

#endif
