// SPDX-License-Identifier: GPL-3.0-or-later
// Turns sums into a plan. Where experts would differ, the caller chooses.
#ifndef DUALCARRY_SCHED_PLANNER_H
#define DUALCARRY_SCHED_PLANNER_H

#include "algebra/sums.h"
#include "sched/plan.h"

typedef enum {
    CHOICE_PRODUCTS_FIRST = 1 << 0, // reduce after the whole product, not row by row
    CHOICE_COMPLEMENT = 1 << 1,     // multiply by a run of ones as by a difference
    CHOICE_SHIFTS = 1 << 2,         // shifts and LEA for sparse factors, and in place of SHRD
    CHOICE_WORDS_FIRST = 1 << 3,    // start a sum from its plain words, not from its products
    CHOICE_BENT_ROWS = 1 << 4,      // a square's row goes on with the next factor
    CHOICE_OTHER_SIDE = 1 << 5,     // of two equally long rows, take the second
    CHOICE_COMBINATIONS = 1 << 6,
} Choice;

// `consulted` receives the choices that could have made a difference. Refuses sums that depend on
// each other in a circle.
Plan *make_plan(Workspace *ws, const Sums *sums, unsigned choices, unsigned *consulted);

#endif
