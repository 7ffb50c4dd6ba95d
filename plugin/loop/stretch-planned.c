// SPDX-License-Identifier: GPL-3.0-or-later
// Trips that are no rows, such as those of a Comba column, are unrolled and planned as any region
// is. Their carries are folded into the variables at the end of each stretch.
#include "loop/stretch.h"

#include "check/validate.h"
#include "driver/search.h"

enum {
    MOST_PROOFS = 4
};

// The cheapest that can be proved as a region, or else the cheapest.
static const Code *choose_code(Workspace *ws, const Sums *sums, const Target *target) {
    Proposals proposals = search(sums, target, EFFORT_SOME);
    for (int i = 0; i < min_int(proposals.count, MOST_PROOFS); i++) {
        const Code *code = draft_proposal(ws, sums, target, &proposals.at[i]).code;
        if (!validate(sums->region, sums->cuts, target, code))
            return code;
    }
    return draft_proposal(ws, sums, target, proposals.at).code;
}

Stretch stretch_by_planner(Workspace *ws, const Scheme *scheme, int trips) {
    Region *region = loop_unroll(ws, scheme->loop, &scheme->setting, trips);
    // The target keeps the planner off the pointers and the invariants.
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (!gpr_in(scheme->target.usable, gpr))
            region->outputs[gpr] = NO_VALUE;
    const Sums *sums = recognise(region);
    Stretch stretch = {.run = *choose_code(ws, sums, &scheme->target), .cuts = sums->cuts};
    advance_pointers(ws, scheme, trips, &stretch.run);
    return stretch;
}
