// SPDX-License-Identifier: GPL-3.0-or-later
// Makes one select of two that share an arm, as the branches of `if (carry || !borrow)` leave them.
#ifndef DUALCARRY_IR_NESTED_SELECTS_H
#define DUALCARRY_IR_NESTED_SELECTS_H

#include "ir/ir.h"

const Region *join_nested_selects(const Region *region);

#endif
