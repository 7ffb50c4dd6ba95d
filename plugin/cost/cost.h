// SPDX-License-Identifier: GPL-3.0-or-later
// Predicts the cycles of straight-line code on an out-of-order core. GCC's code and ours are both
// described as effects, so one model judges both.
#ifndef DUALCARRY_COST_COST_H
#define DUALCARRY_COST_COST_H

#include "cost/cpu.h"
#include "support/workspace.h"
#include "x86/registers.h"

// The flags follow the general registers in a set of either.
enum {
    FLAG_CF = 1 << GPR_COUNT,
    FLAG_OF = 2 << GPR_COUNT,
    FLAGS = FLAG_CF | FLAG_OF,
    GPRS_AND_FLAGS = GPR_COUNT + 2,
};

enum {
    NO_SLOT = -1
};

// What one instruction does, as far as time goes.
typedef struct {
    Work work;
    unsigned reads, writes; // registers and flags
    GprSet address;         // the registers of a memory operand
    bool loads, stores;
    int slot; // a small number for the stack word that is accessed, or NO_SLOT
    Gpr high; // of a wide multiply: where the later, high word goes
    int word; // of any other access: its displacement, in words
} Effect;

// Cycles for one of many runs of the code.
typedef struct {
    int instructions;
    double cycles;     // the mean of the next two
    double latency;    // if each run's first operand is the last one's result
    double throughput; // if the runs are independent
} Cost;

// One run on an idle core, and what no order of the same instructions could beat.
typedef struct {
    int *start; // by instruction: the cycle in which it executes
    int *done;  // and that in which its result is ready, but for a high word
    double multiplier_bound, dispatch_bound;
    int critical_path;
} Timeline;

bool is_surely_faster(Cost cost, Cost original);

// One more than the highest slot that is accessed.
int count_slots(const Effect *effects, int count);

// On the generic model.
int work_latency(Work work);

// Each saved register counts as a push and a pop.
Cost predict_cost(Workspace *ws, CpuId cpu, const Effect *effects, int count, int saved_registers);

// The same from fewer runs: three times as fast, and a few percent off by chance.
Cost estimate_cost(Workspace *ws, CpuId cpu, const Effect *effects, int count, int saved_registers);

Timeline predict_timeline(Workspace *ws, CpuId cpu, const Effect *effects, int count);

#endif
