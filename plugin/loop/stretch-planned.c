// SPDX-License-Identifier: GPL-3.0-or-later
// Trips that are no rows, such as those of a Comba column, are unrolled and planned as any region
// is. Their carries are folded into the variables at the end of each stretch.
#include "loop/stretch.h"

#include "sched/search.h"

Stretch stretch_by_planner(Workspace *ws, const Scheme *scheme, int trips) {
    Region *region = loop_unroll(ws, scheme->loop, &scheme->setting, trips);
    // The target keeps the planner off the pointers and the invariants.
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (!gpr_in(scheme->target.usable, gpr))
            region->outputs[gpr] = NO_VALUE;
    const Sums *sums = recognise(region);
    Candidates candidates = search(sums, &scheme->target, EFFORT_SOME);
    Stretch stretch = {.run = *draft_candidate(ws, sums, &scheme->target, candidates.at).code,
                       .cuts = sums->cuts};
    advance_pointers(ws, scheme, trips, &stretch.run);
    return stretch;
}
