// SPDX-License-Identifier: GPL-3.0-or-later
// Executes instructions on IR values in place of numbers.
#ifndef DUALCARRY_CHECK_MACHINE_H
#define DUALCARRY_CHECK_MACHINE_H

#include "check/proof.h"

// Runs the proof's code, whose operands must be well formed, and claims that its stores and exit
// registers are the source's. Refuses a read of an undefined flag or slot, and a wrong access.
void machine_run(Proof *proof);

// NO_VALUE stands for an undefined flag.
typedef struct {
    Value registers[GPR_COUNT];
    Value cf, of;
} MachineState;

// The same from any state, but with no claim about the registers in which it ends.
MachineState machine_run_from(Proof *proof, MachineState start);

#endif
