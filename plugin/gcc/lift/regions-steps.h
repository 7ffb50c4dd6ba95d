// The current function as chains of steps. A step is an insn or a fork, and control enters a chain
// only at its start.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_REGIONS_STEPS_H
#define DUALCARRY_GCC_LIFT_REGIONS_STEPS_H

#include "gcc/lift/fork.h"

namespace dualcarry {

struct Step {
    rtx_insn *insn;                       // Of a fork, the branch that ends its head.
    HARD_REG_SET live_before, live_after; // With what one asm hands on to another.
    Fork fork;

    bool is_fork() const {
        return fork.head != nullptr;
    }
};
using Steps = std::vector<Step>;

struct Chain {
    Steps steps;
    int blocks = 0;
};

// Needs DF's liveness. The first chain starts with the function's first block.
std::vector<Chain> chains_of_function();

} // namespace dualcarry

#endif
