// Counts the arithmetic of a function once GCC has inlined and cloned what it will, and draws the
// line between one multiply with its helpers and a formula made of many. The counts only propose
// versions for a trial, so a wrong one costs time or an opportunity, never a result.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_CENSUS_H
#define DUALCARRY_GCC_SELECT_CENSUS_H

#include "gcc/select/length.h"

namespace dualcarry {

// A call that a version would still make.
struct Site {
    cgraph_node *callee;
    Constants constants;
    double runs; // For each call of the version, roughly.
    bool is_hot;
};

// What a version would hold, with its helpers inlined and its constant loops unrolled.
struct Census {
    long quarters = 0;           // Of products, outside cold code.
    long carries = 0;            // Statements that may make one, outside cold code and rows.
    long limb_carries = 0;       // Those whose carry is seen to be added to a word.
    long copies = 0;             // Of limbs to or from a local, in one wide move.
    long size = 0;               // Instructions, by GCC's estimate.
    long rolled_size = 0;        // The same before unrolling.
    int depth = 0;               // Of the loops around a product.
    bool has_multiply = false;   // Of 64-bit words, even if it is cold or keeps one word.
    bool has_open_rows = false;  // It multiplies in a loop of unknown length.
    bool has_carry_loop = false; // It has such a loop, with carries in it.
    bool has_limb_loop = false;  // It has such a loop, with a carry that is added to a word.
    bool has_open_loop = false;
    bool calls_out = false;
    bool is_over_budget = false; // Some call stays because there is no room to inline it.
    int open_passes = 0; // Loops of unknown length and calls that lead to one; twice if in a loop.
    bool leads_to_open_row = false; // One of those multiplies or carries.
    Lengths lengths;                // Of its loops, and those that it passes to its callees.
    std::vector<Site> sites;
    std::vector<Site> joined;           // Its own calls to whole operations, which run if it loses.
    std::vector<cgraph_node *> helpers; // At any depth.
    std::string call_left;              // The likely place of a missing multiply.

    long products() const {
        return (quarters + 1) / 4;
    }
};

// For a function whose final body GCC has built. All that can be inlined counts if `takes_all`.
// The result lives in a cache, and is never null.
const Census *work_of(cgraph_node *node, Constants constants, bool takes_all);

// The calls that belong inlined in the current function, which is a copy of `root` or `root`
// itself.
std::vector<gcall *> calls_to_inline(cgraph_node *root, bool takes_all);

} // namespace dualcarry

#endif
