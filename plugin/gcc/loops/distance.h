// Whether two addresses lie a constant distance apart, as computed ahead of a loop.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_DISTANCE_H
#define DUALCARRY_GCC_LOOPS_DISTANCE_H

#include "gcc/loops/api.h"

namespace dualcarry {

// Whether the word a is b plus a constant, modulo 2^64.
bool differ_by_constant(tree a, tree b, int64_t &difference);

} // namespace dualcarry

#endif
