// SPDX-License-Identifier: GPL-3.0-or-later
// Finds conditions that compare two numbers limb by limb from the top, and makes each the borrow of
// their difference. That subtraction is usually there already, as what the condition selects.
#ifndef DUALCARRY_IR_COMPARISONS_H
#define DUALCARRY_IR_COMPARISONS_H

#include "ir/ir.h"

// The conditions of selects.
const Region *chain_conditions(const Region *region);

// Any logic on bits.
const Region *chain_comparisons(const Region *region);

#endif
