// SPDX-License-Identifier: GPL-3.0-or-later
// The core's entry point for loops: from a lifted loop to proved code, or to the reason why not.
#ifndef DUALCARRY_LOOP_COMPILE_H
#define DUALCARRY_LOOP_COMPILE_H

#include "loop/blocks.h"

typedef struct {
    Loop loop;
    int registers; // that the code may name, the counter included
    CpuId cpu;
    bool is_compact;
    InstructionSets sets;
} LoopRequest;

// It lives in the workspace of the loop's body.
typedef struct {
    const char *refusal;    // NULL if there is code; else a clause
    bool is_for_regions;    // the refusal only says that the loop is not of our kind
    const char *recognised; // such as "addmul row"
    Loop loop;              // simplified: a variable that it lacks is always zero
    const LoopCode *code;   // proved equal to the loop given its gaps, unless there is a refusal
    int products;           // of a trip; for a chain, its columns
    Cost before, after;     // see loop/estimate.h
} LoopOutcome;

// Always returns: no refusal escapes it.
LoopOutcome compile_loop(const LoopRequest *request);

void print_loop_listing(const LoopOutcome *outcome, FILE *out);

#endif
