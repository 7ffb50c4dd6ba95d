// Undoes what GCC makes of a loop with several exits, where that would hide its length or its row.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_TIDY_H
#define DUALCARRY_GCC_LOOPS_TIDY_H

#include "gcc/loops/shape.h"

namespace dualcarry {

// Needs the shape's loop, and lists its blocks.
void tidy_loop(Shape &shape);

} // namespace dualcarry

#endif
