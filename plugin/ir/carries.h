// SPDX-License-Identifier: GPL-3.0-or-later
// Finds carries and borrows that the source works out from top bits or from several comparisons.
#ifndef DUALCARRY_IR_CARRIES_H
#define DUALCARRY_IR_CARRIES_H

#include "ir/ir.h"

const Region *chain_carries(const Region *region);

#endif
