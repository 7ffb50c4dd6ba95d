// SPDX-License-Identifier: GPL-3.0-or-later
// Shortens sums in which addends cancel. GCC leaves them when it takes a word apart to subtract it,
// and a formula on top bits then seems to have more operands than it has.
#ifndef DUALCARRY_IR_CANCELLATIONS_H
#define DUALCARRY_IR_CANCELLATIONS_H

#include "ir/ir.h"

const Region *cancel_addends(const Region *region);

#endif
