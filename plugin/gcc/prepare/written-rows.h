// Rows that have no loop of their own, and store each limb before the next is loaded.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_WRITTEN_ROWS_H
#define DUALCARRY_GCC_PREPARE_WRITTEN_ROWS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// The statements must be of one block.
bool has_written_out_row(const std::vector<gimple *> &statements);

// As when a subtraction adds the modulus back. Each mask would break the chain of carries.
bool adds_masked_row(const std::vector<gimple *> &statements);

// Gives z[i], z[i + 1] and so on one pointer and constant offsets, in each block with such a row.
// The pointer is computed in a new block ahead. Returns whether anything changed.
bool share_pointers_of_rows(function *fun);

} // namespace dualcarry

#endif
