// SPDX-License-Identifier: GPL-3.0-or-later
// Predicts the cycles of straight-line code on an out-of-order core. GCC's code and ours are both
// described as effects, so one model judges both.
#ifndef DUALCARRY_X86_COST_H
#define DUALCARRY_X86_COST_H

#include "support/workspace.h"
#include "x86/registers.h"

// The flags follow the general registers in a set of either.
enum {
    FLAG_CF = 1 << GPR_COUNT,
    FLAG_OF = 2 << GPR_COUNT,
    FLAGS = FLAG_CF | FLAG_OF,
};

typedef enum {
    WORK_MOVE, // between registers, from an immediate, or a bare load or store
    WORK_ZERO,
    WORK_SIMPLE,  // add, adc, logic, lea
    WORK_CHAINED, // adcx, adox
    WORK_SHIFT,
    WORK_DOUBLE_SHIFT,
    WORK_CONDITIONAL, // setcc, cmov
    WORK_MULTIPLY,
    WORK_WIDE_MULTIPLY,
    WORK_COUNT
} Work;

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
} Effect;

typedef struct {
    int instructions;
    double cycles;
} Cost;

int work_latency(Work work);

// Each saved register counts as a push and a pop.
Cost predict_cost(Workspace *ws, const Effect *effects, int count, int saved_registers);

#endif
