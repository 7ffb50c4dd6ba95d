// SPDX-License-Identifier: GPL-3.0-or-later
// How values flow through finished code: what each instruction waits for, which carry chain it is
// on, and how many registers are in use.
#ifndef DUALCARRY_PAGE_FLOW_H
#define DUALCARRY_PAGE_FLOW_H

#include "x86/code.h"

enum {
    FROM_ENTRY = -1
};

typedef struct {
    const char *what; // a register, "CF", "OF" or a slot
    int producer;     // an instruction's index, or FROM_ENTRY
    int ready;        // the cycle
} Wait;

typedef struct {
    VEC(Wait) waits;
    unsigned chain; // FLAG_CF, FLAG_OF or neither
    int live;       // registers that hold a needed value afterwards
} Flow;

// By instruction. `done` is from the code's timeline, and `results` are live at its end.
Flow *trace_flow(Workspace *ws, const Code *code, const Target *target, GprSet results,
                 const int *done);

#endif
