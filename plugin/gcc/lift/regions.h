// Divides the current function into the regions that are predicted to gain most. No RTL is changed.
//
// A region is a run of liftable steps, at whose ends neither the flags nor a vector register that
// it wrote is live.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_REGIONS_H
#define DUALCARRY_GCC_LIFT_REGIONS_H

#include "gcc/lift/diamond.h"
#include "gcc/lift/memory.h"

namespace dualcarry {

struct Candidate {
    OwnedWorkspace workspace = make_workspace();
    Request request = {};
    Outcome outcome = {};
    rtx_insn *first = nullptr, *last = nullptr; // `last` may be the branch of the last diamond.
    std::vector<Diamond> diamonds;
    std::vector<rtx_insn *> insns; // All that do work, on any way through the diamonds.
    std::vector<Symbol> symbols;
    bool multiplies = false; // If not, it is here for its carries.

    // A whole body gets a new frame. Any other region borrows dead words of GCC's.
    bool is_whole_body = false;
    std::vector<int64_t> slot_offsets; // From frame_base().
};

// An insn that cannot be lifted.
struct Stop {
    std::string what;
    const rtx_insn *insn;
};

struct Division {
    std::vector<Candidate> candidates;
    std::string obstacle;    // The first that ends a region, such as "a call on line 7"; or empty.
    std::vector<Stop> stops; // All of them, some more than once.
    std::string whole_refusal; // If the whole body was tried as one region, and refused.
    std::string chain_refusal; // Of the first chain with no multiply, which leaves no candidate.
};

// `solve` is called for each region that is tried, and some of those overlap.
using Solver = std::function<Outcome(Request)>;
Division divide_function(const Solver &solve);

} // namespace dualcarry

#endif
