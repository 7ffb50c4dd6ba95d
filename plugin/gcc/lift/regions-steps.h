// The current function as sequences of steps. A step is an insn or a diamond, and control enters a
// sequence only at its start.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_REGIONS_STEPS_H
#define DUALCARRY_GCC_LIFT_REGIONS_STEPS_H

#include "gcc/lift/diamond.h"

namespace dualcarry {

struct RtlStep {
    rtx_insn *insn;                       // Of a diamond, the branch that ends its head.
    HARD_REG_SET live_before, live_after; // With what one asm hands on to another.
    Diamond diamond;

    bool is_diamond() const {
        return diamond.head != nullptr;
    }
};
using RtlSteps = std::vector<RtlStep>;

struct StepSequence {
    RtlSteps steps;
    int blocks = 0;
};

// Needs DF's liveness. The first sequence starts with the function's first block.
std::vector<StepSequence> sequences_of_function();

} // namespace dualcarry

#endif
