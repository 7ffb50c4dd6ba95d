// SPDX-License-Identifier: GPL-3.0-or-later
// Restores x + y where a sum is compared with x. If y is a sum too, GCC may have added its parts
// to x one by one, and the comparison is then the carry of no addition that is left.
#ifndef DUALCARRY_IR_REGROUPING_H
#define DUALCARRY_IR_REGROUPING_H

#include "ir/ir.h"

const Region *regroup_compared_sums(const Region *region);

#endif
