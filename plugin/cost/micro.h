// SPDX-License-Identifier: GPL-3.0-or-later
// Code as a core sees it after decoding and renaming: operations that each take one port.
#ifndef DUALCARRY_COST_MICRO_H
#define DUALCARRY_COST_MICRO_H

#include "cost/cost.h"

// Bits of a PortSet, above the ALUs'.
enum {
    FIRST_LOAD_PORT = 8,
    FIRST_STORE_PORT = 12,
    ALU_PORTS = (1 << FIRST_LOAD_PORT) - 1,
    MOST_NEEDS = 5
};

typedef struct {
    int needs[MOST_NEEDS]; // how far back the operations are that it waits for; ends at a 0
    int latency;
    int slots;     // of dispatch
    PortSet ports; // none if renaming does the work
    bool is_queued;
} Micro;

typedef struct {
    VEC(Micro) micros;
    int *executing; // by instruction: the operation that does its work
} MicroCode;

// `overhead` dispatch slots come first. `feeders` is from feedback.h, and may be NULL.
MicroCode decode(Workspace *ws, const Cpu *cpu, const Effect *effects, int count, int overhead,
                 const int *feeders);

#endif
