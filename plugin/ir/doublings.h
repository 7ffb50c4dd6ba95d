// SPDX-License-Identifier: GPL-3.0-or-later
// Finds numbers that are doubled by shifts, and makes each a chain of additions. GCC writes shifts
// even where the source added a number to itself.
#ifndef DUALCARRY_IR_DOUBLINGS_H
#define DUALCARRY_IR_DOUBLINGS_H

#include "ir/ir.h"

const Region *chain_doublings(const Region *region);

#endif
