// The ways out of an innermost loop, and the trip in which each would be taken.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_EXITS_H
#define DUALCARRY_GCC_LOOPS_EXITS_H

#include "gcc/loops/api.h"

namespace dualcarry {

class Shape;

struct Exit {
    edge way() const;

    // Makes the test a constant.
    void settle(bool leaves) const;

    gcond *test = nullptr;
    bool leaves_if = false;
    bool is_rare = false; // As the failure of an assertion is.

    // The whole trips before it, if the assumptions hold and no other exit comes first.
    tree latch_runs = NULL_TREE, assumptions = boolean_true_node;
    uint64_t most_runs = UINT64_MAX;
};

// In the order of a trip. Returns null, or why one cannot be counted.
const char *count_exits(const Shape &shape, std::vector<Exit> &exits);

// GCC bug 111445: simple_iv can give d + 1 for a first value of (long)((unsigned)d + 1).
bool loses_truncation(class loop *loop, tree value, const affine_iv &counter);

} // namespace dualcarry

#endif
