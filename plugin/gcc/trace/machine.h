// Follows the counters, lengths and addresses of machine code, and nothing else.
//
// A value is known if it is small. Any other stands for data or an address, and is some large
// number, so that sums and differences of such values still come out right.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_TRACE_MACHINE_H
#define DUALCARRY_GCC_TRACE_MACHINE_H

#include "gcc/core-api.h"

namespace dualcarry {

struct TraceMachine {
    uint64_t registers[GPR_COUNT] = {};
    std::map<uint64_t, uint64_t> memory;
    uint64_t left = 0, right = 0; // What the flags compare.
    uint64_t length = 0;          // Stands for a narrow integer that the caller left in memory.
    uint64_t unknowns = 0;

    uint64_t unknown();
};

bool is_known(uint64_t value);

// These hold no RTL, so they outlast their function.
using Action = std::function<void(TraceMachine &)>;
using BranchTest = std::function<int(TraceMachine &)>; // 1, 0, or negative if it is not known.

Action action_of(const rtx_insn *insn);
BranchTest condition_of(const_rtx test);

} // namespace dualcarry

#endif
