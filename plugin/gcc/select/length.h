// Finds the length to which a function's rows run, if it can be read on entry. Calls with a short
// one can then stay in GCC's code, at the cost of one comparison.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_LENGTH_H
#define DUALCARRY_GCC_SELECT_LENGTH_H

#include "gcc/select/version.h"

namespace dualcarry {

// Of the current function, which then needs no test of the length before each row.
Length adopt_length();
bool has_adopted_length(tree fndecl);

} // namespace dualcarry

#endif
