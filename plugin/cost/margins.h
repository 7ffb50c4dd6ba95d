// SPDX-License-Identifier: GPL-3.0-or-later
// By how much new code must be predicted to win. docs/selection.md has the evidence for each.
#ifndef DUALCARRY_COST_MARGINS_H
#define DUALCARRY_COST_MARGINS_H

#include "cost/cost.h"

// The gain must reach both.
typedef struct {
    double share, cycles;
} Margin;

// A region or a planned loop, against GCC's code for the same prepared statements.
#define MARGIN_OF_REGION ((Margin){0.03, 1})
// A whole body without a multiply. Unrolling may be all its gain, which only the whole call shows.
#define MARGIN_OF_CARRIES ((Margin){-0.10, -1})
// Whole calls, against the function as GCC compiles it without the plugin: in the mean over the
// cores that the code is tuned for, and on each of them.
#define MARGIN_IF_FOUND ((Margin){0.06, 3})
#define MARGIN_OF_FORMULA ((Margin){0.05, 3})
#define MARGIN_OF_LOOPED_FORMULA ((Margin){0.12, 3})
#define MARGIN_OF_FORMULA_ON_EACH_CORE ((Margin){0.02, 2})
#define MARGIN_IF_ASKED ((Margin){0.03, 1})
#define MARGIN_IF_ASKED_ON_EACH_CORE ((Margin){0, 0})
// Against the code that the length would otherwise run. Every call pays a comparison for it.
#define MARGIN_OF_COMMON_LENGTH ((Margin){0.20, 8})
// For a length below PRODUCTS_OF_LONG_ROW.
#define MARGIN_IF_SHORT ((Margin){0.35, 12})
// A call that overlaps with no other may take this much longer.
#define MARGIN_OF_LONE_CALL ((Margin){-0.10, -1e9})
// For keeping a function out of line that GCC might have inlined.
#define MARGIN_OF_CALL ((Margin){0.10, 6})

enum {
    // A shorter row runs GCC's loop, unless it gains this many cycles.
    PRODUCTS_OF_LONG_ROW = 4,
    CYCLES_TO_START_ROW = 12,
    // A function that takes this long is hardly slowed by a call.
    CYCLES_TO_HIDE_CALL = 60,
    // A formula takes this long, and has no loop of run-time length.
    CYCLES_OF_FORMULA = 200,
    // The length at which a call is judged, if it is known only at run time.
    TYPICAL_LENGTH = 16
};

static inline bool wins_by(Margin margin, double cycles, double rival) {
    return rival - cycles >= margin.share * rival && rival - cycles >= margin.cycles;
}

#endif
