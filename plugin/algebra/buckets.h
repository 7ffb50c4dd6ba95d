// SPDX-License-Identifier: GPL-3.0-or-later
// Reading sums off a normal form.
#ifndef DUALCARRY_ALGEBRA_BUCKETS_H
#define DUALCARRY_ALGEBRA_BUCKETS_H

#include "algebra/sums.h"

// Also lists the values that should be cut. The result, which lives in the region's workspace,
// is complete only if `blocked` stays NO_VALUE; else that is a carry that fits no sum as yet.
Sums *read_sums(Normal *normal, IntVec *wanted_cuts, Value *blocked);

#endif
