// Joins the rows of a nest in blocks, whose limbs stay in registers from one row to the next.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_NESTS_H
#define DUALCARRY_GCC_NESTS_NESTS_H

#include "gcc/loops/loops.h"

namespace dualcarry {

// The loops that were there keep their numbers, and still run whatever the blocks do not.
std::vector<LoopVerdict> join_nests(function *fun);

} // namespace dualcarry

#endif
