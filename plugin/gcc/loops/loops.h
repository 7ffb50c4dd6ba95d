// Rewrites the innermost loops of a prepared function that sum products along arrays.
//
// This happens on GIMPLE, where GCC can count a loop's trips and has yet to give it registers.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_LOOPS_H
#define DUALCARRY_GCC_LOOPS_LOOPS_H

#include "gcc/core-api.h"

namespace dualcarry {

struct LoopVerdict {
    std::string refusal; // Empty if it was rewritten.
    std::string recognised;
    Cost before, after;    // Of a row of typical length.
    bool is_fault = false; // The refusal is an internal error.
    bool is_nest = false;  // Its new code is yet to be made, as regions.
};

void register_loops();

// Whether the insn is the asm that a loop has become.
bool is_rewritten_loop(const rtx_insn *insn);
bool is_rewritten_loop(const gimple *stmt);

// For the report on the function that is being compiled.
std::vector<LoopVerdict> take_loop_verdicts();

} // namespace dualcarry

#endif
