// SPDX-License-Identifier: GPL-3.0-or-later
// Finds carries and borrows that the source works out from top bits or from several comparisons.
#ifndef DUALCARRY_IR_CARRIES_H
#define DUALCARRY_IR_CARRIES_H

#include "ir/ir.h"

typedef struct CarryFinder CarryFinder;

// It serves one call of ir_rebuild, as the context of respell_carry.
CarryFinder *carry_finder_new(const Region *old);
Respelling respell_carry;

#endif
