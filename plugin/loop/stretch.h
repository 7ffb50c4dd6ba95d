// SPDX-License-Identifier: GPL-3.0-or-later
// Straight-line code for a number of trips.
#ifndef DUALCARRY_LOOP_STRETCH_H
#define DUALCARRY_LOOP_STRETCH_H

#include "loop/blocks.h"
#include "loop/rows.h"

// `start` finds CF and OF clear, and sets up the invariant. `run` does the trips and keeps it, so
// it can be repeated. After `finish` the variables are whole again.
typedef struct {
    Code start, run, finish;
    Invariant invariant;
    Cuts cuts;
} Stretch;

// Of the three words of a column, the one that the second addition brings in.
typedef enum {
    ADDEND_LAST,
    HIGH_LAST,
    LOW_LAST,
    ORDER_COUNT
} Order;

// One way to compile a loop.
typedef struct {
    const Loop *loop;
    const Rows *rows; // NULL to leave the trips to the planner of regions
    Target target;
    Setting setting;
    int pass_columns; // 0 for a row on two chains; else each row has one, in passes of this length
    bool keeps_of;    // between runs
    Order order;
    unsigned bit_in_cf; // as a set; a row's other bit is in OF
} Scheme;

// All of a stretch of rows but its run.
Stretch flags_of_rows(Workspace *ws, const Scheme *scheme);

// Both refuse if the target has too few registers.
Stretch stretch_of_rows(Workspace *ws, const Scheme *scheme, int trips);
Stretch stretch_by_planner(Workspace *ws, const Scheme *scheme, int trips);

// Moves the pointers on, and leaves the flags alone.
void advance_pointers(Workspace *ws, const Scheme *scheme, int trips, Code *code);

// The code for any number of trips, of which its main loop does 2^`unroll_bits` at a time.
LoopCode *lay_out_loop(Workspace *ws, const Scheme *scheme, int unroll_bits);

#endif
