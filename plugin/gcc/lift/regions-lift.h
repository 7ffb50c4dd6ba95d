// Lifts a run of steps to a candidate, and works out what its new code may use.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_REGIONS_LIFT_H
#define DUALCARRY_GCC_LIFT_REGIONS_LIFT_H

#include "gcc/lift/regions-steps.h"
#include "gcc/lift/regions.h"

namespace dualcarry {

struct Run {
    RtlSteps::const_iterator start, end;
    std::vector<CutPoint>
        cut_points; // Counted from `start`; the last is at `end`, if there is one.
    std::vector<int> diamonds;
    Candidate candidate; // It has a region only if the run multiplies or carries.
};

// Fails unless the function is this one sequence, all liftable, and its frame can be replaced.
bool lift_whole_body(const StepSequence &sequence, Run &run);

// The longest run from `start` that ends by `limit`. It may be empty. The function's first
// obstacle goes into `notes`.
Run lift_longest_run(const Frame &frame, RtlSteps::const_iterator start,
                     RtlSteps::const_iterator limit, Division &notes);

} // namespace dualcarry

#endif
