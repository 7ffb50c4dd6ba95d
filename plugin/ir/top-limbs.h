// SPDX-License-Identifier: GPL-3.0-or-later
// Makes logic on two carries, as in `carry || !borrow`, one more limb of the later one's chain.
#ifndef DUALCARRY_IR_TOP_LIMBS_H
#define DUALCARRY_IR_TOP_LIMBS_H

#include "ir/ir.h"

const Region *chain_top_limbs(const Region *region);

#endif
