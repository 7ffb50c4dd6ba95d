// SPDX-License-Identifier: GPL-3.0-or-later
// Restores x + (-y) where GCC has made it x - y, though it still takes that sum's carry from -y.
#ifndef DUALCARRY_IR_NEGATIONS_H
#define DUALCARRY_IR_NEGATIONS_H

#include "ir/ir.h"

const Region *restore_negated_addends(const Region *region);

#endif
