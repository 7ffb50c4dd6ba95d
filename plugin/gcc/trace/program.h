// A function's final machine code, as a trial keeps it once GCC has dropped the RTL.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_TRACE_PROGRAM_H
#define DUALCARRY_GCC_TRACE_PROGRAM_H

#include "gcc/dispatch/parameters.h"
#include "gcc/lift/regions.h"
#include "gcc/loops/api.h"
#include "gcc/trace/machine.h"

namespace dualcarry {

// A block of a rewritten loop.
struct RowBlock {
    std::vector<Effect> effects;
    Ending ending;
    uint64_t number;
    int target;
};

// An insn, or all that a rewritten region or loop has become.
struct Operation {
    std::vector<Effect> effects;
    std::vector<Action> actions;
    bool is_rewritten = false;

    std::vector<RowBlock> row;
    Gpr counter = NO_GPR;
    uint64_t most_trips = 0;

    bool is_call = false, loads_vector = false;
    unsigned callee = 0; // A DECL_UID, or 0 if it is not known.
};

struct ProgramBlock {
    std::vector<Operation> operations;
    BranchTest takes_first;      // Empty unless it ends in a conditional branch.
    std::vector<int> successors; // None if it returns.
    int fallthrough = -1;
    int guessed = -1; // The successor to take if the condition is not known.

    // Loops are named by their headers.
    bool is_header = false, heads_search = false;
    std::vector<int> latch_of;
    int exited_loop = -1, exit = -1, stay = -1;
};

struct Program {
    std::vector<ProgramBlock> blocks; // By GCC's index.
    int first = 0;
    std::vector<Parameter> parameters;
    long instructions = 0;
    CpuId cpu = MODEL_GENERIC;
};

// Of the current function, once its code is final.
// A branch that cannot be foreseen is taken towards arithmetic, which includes those callees.
Program record_program(const std::set<unsigned> &arithmetic_callees);

// The plugin's asms cannot be read back, so these say what each does. `region` must be made before
// GCC's insns are deleted.
Operation describe_region(const Candidate &candidate, const Code &code);
void remember_region(rtx pattern, Operation region);
void remember_loop(const char *text, const LoopOutcome &outcome, const int operands[GPR_COUNT]);

} // namespace dualcarry

#endif
