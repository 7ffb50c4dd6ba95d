// SPDX-License-Identifier: GPL-3.0-or-later
// Guesses how one call of a function waits for the last: as in x = x * y, its first operand is the
// highest words that the last call stored.
#ifndef DUALCARRY_COST_FEEDBACK_H
#define DUALCARRY_COST_FEEDBACK_H

#include "cost/cost.h"

enum {
    NOT_FED = -1
};

// By instruction, the store that feeds it, or NOT_FED. NULL if the code has no such operand.
int *find_feeders(Workspace *ws, const Effect *effects, int count);

#endif
