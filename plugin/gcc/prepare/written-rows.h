// Rows that have no loop of their own, and store each limb before the next product.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_WRITTEN_ROWS_H
#define DUALCARRY_GCC_PREPARE_WRITTEN_ROWS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// The statements must be of one block.
bool has_written_out_row(const std::vector<gimple *> &statements);

// Gives z[i], z[i + 1] and so on one pointer and constant offsets, in each block with such a row.
// The pointer is computed in a new block ahead. Returns whether anything changed.
bool share_pointers_of_rows(function *fun);

} // namespace dualcarry

#endif
