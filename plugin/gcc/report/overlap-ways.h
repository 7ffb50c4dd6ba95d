// Tells, in a function's RTL, the code for arrays that overlap from the code for those that are
// apart. prepare/overlap.cc makes the two.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_OVERLAP_WAYS_H
#define DUALCARRY_GCC_REPORT_OVERLAP_WAYS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// After the steps of preparation.
void register_overlap_ways();

// The ways that the current function takes if a test finds an overlap.
std::vector<edge> ways_for_overlap();

// By index: whether only those ways lead to the block.
std::vector<bool> blocks_for_overlap();

} // namespace dualcarry

#endif
