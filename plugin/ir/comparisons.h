// SPDX-License-Identifier: GPL-3.0-or-later
// Finds conditions that compare two numbers limb by limb from the top, and makes each the borrow of
// their difference. That subtraction is usually there already, as what the condition selects.
#ifndef DUALCARRY_IR_COMPARISONS_H
#define DUALCARRY_IR_COMPARISONS_H

#include "ir/ir.h"

const Region *chain_comparisons(const Region *region);

#endif
