// SPDX-License-Identifier: GPL-3.0-or-later
// Finds 64x64 products that the source builds from 32-bit halves.
#ifndef DUALCARRY_ALGEBRA_HALVES_H
#define DUALCARRY_ALGEBRA_HALVES_H

#include "ir/ir.h"

// An equal region in which each such product is one multiply. Both regions are simplified.
const Region *join_halves(const Region *region);

#endif
