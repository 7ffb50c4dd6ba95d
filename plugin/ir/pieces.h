// SPDX-License-Identifier: GPL-3.0-or-later
// Finds numbers that are summed from 32-bit pieces and packed into words, as in a Solinas
// reduction, and sums them from whole words instead.
#ifndef DUALCARRY_IR_PIECES_H
#define DUALCARRY_IR_PIECES_H

#include "ir/ir.h"

const Region *join_pieces(const Region *region);

#endif
