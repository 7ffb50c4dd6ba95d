// Divides the current function into regions, and lifts those that multiply. No RTL is changed.
//
// A region is a maximal run of liftable insns in one block, at whose ends neither the flags nor a
// vector register that it wrote is live.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REGIONS_H
#define DUALCARRY_GCC_REGIONS_H

#include "gcc/lift-memory.h"

namespace dualcarry {

struct Candidate {
    OwnedWorkspace workspace = make_workspace();
    Request request = {};
    rtx_insn *first = nullptr, *last = nullptr;
    std::vector<Symbol> symbols;

    // A whole body gets a new frame. Any other region borrows dead words of GCC's.
    bool is_whole_body = false;
    std::vector<int64_t> slot_offsets; // From frame_base().
};

struct Division {
    std::vector<Candidate> candidates;
    std::string obstacle; // The first that divides a block, such as "a call on line 7"; or empty.
    location_t obstacle_location = UNKNOWN_LOCATION;
};

Division divide_function();

} // namespace dualcarry

#endif
