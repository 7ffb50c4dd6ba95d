// SPDX-License-Identifier: GPL-3.0-or-later
// An out-of-order core, cycle by cycle.
#ifndef DUALCARRY_COST_SIMULATE_H
#define DUALCARRY_COST_SIMULATE_H

#include "cost/micro.h"

typedef struct {
    int *done; // by operation, one run after another: the cycle in which its result is there
    int *ends; // by run: the cycle in which it has retired
} Simulation;

Simulation simulate(Workspace *ws, const Cpu *cpu, const MicroCode *code, int runs);

#endif
