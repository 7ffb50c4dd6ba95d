// SPDX-License-Identifier: GPL-3.0-or-later
// Turns logic on masks, which are all ones or zero, into logic on bits. Each mask that is left is
// the negation of a bit.
#ifndef DUALCARRY_IR_MASKS_H
#define DUALCARRY_IR_MASKS_H

#include "ir/ir.h"

const Region *narrow_masks(const Region *region);

#endif
