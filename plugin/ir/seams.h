// SPDX-License-Identifier: GPL-3.0-or-later
// Rates the places at which a long region could be cut in two. Any cut is right; a good one lies
// between two multiplications.
#ifndef DUALCARRY_IR_SEAMS_H
#define DUALCARRY_IR_SEAMS_H

#include "ir/ir.h"

typedef struct {
    int multiplies;    // before it
    int split_sums;    // that take products from both sides
    int split_factors; // that go into one sum from both sides: zero between multiplications
    int cost;          // grows with what lives across it
} Seam;

// One for the place before each value, and one for the end.
const Seam *ir_seams(const Region *region);

#endif
