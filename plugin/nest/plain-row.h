// SPDX-License-Identifier: GPL-3.0-or-later
// A row that can be cut between any two limbs, however its source is spelled or unrolled:
//
//   digit = addends[j], or 0
//   for each term:  carry * B + digit = factors[j] * multiplier + digit + carry
//   results[j] = digit
//
// The loop equals it provided that nothing stores to the factors or to a multiplier, nor to addends
// that have a pointer of their own.
#ifndef DUALCARRY_NEST_PLAIN_ROW_H
#define DUALCARRY_NEST_PLAIN_ROW_H

#include "loop/rows.h"

// A pointer of the loop, plus bytes.
typedef struct {
    int variable;
    int64_t offset;
} RowPlace;

typedef struct {
    RowPlace factors;
    RowPlace multiplier; // unless it is loaded, the variable is its value
    bool loads_multiplier;
    int carry;
} RowTerm;

typedef struct {
    Loop loop; // simplified: a variable that it lacks is always zero
    int limbs; // of one trip
    int term_count;
    RowTerm terms[MOST_ROWS];
    RowPlace addends; // with NO_VARIABLE if there are none
    RowPlace results;
} PlainRow;

// NULL unless the loop is proved to be one. It lives in the workspace of the loop's body.
const PlainRow *find_plain_row(const Loop *loop);

// Refuses unless the row's loop does what its other members say.
void prove_plain_row(Workspace *ws, const PlainRow *row);

#endif
