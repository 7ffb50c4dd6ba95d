// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps a multiplication that goes into several sums, as Karatsuba's do, from being done for each.
#ifndef DUALCARRY_ALGEBRA_SHARING_H
#define DUALCARRY_ALGEBRA_SHARING_H

#include "algebra/sums.h"

// Adds the digits of each such multiplication to the values that should be cut.
void name_shared_products(Normal *normal, const Sums *sums, IntVec *wanted_cuts);

#endif
