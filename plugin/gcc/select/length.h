// Finds the length to which a function's rows run, if it can be read on entry. Calls with a short
// one can then stay in GCC's code, and those with a common one can have code of their own.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_LENGTH_H
#define DUALCARRY_GCC_SELECT_LENGTH_H

#include "gcc/select/version.h"

namespace dualcarry {

// No two are in one place.
using Lengths = std::vector<Length>;
void add_length(Lengths &lengths, const Length &length);

// Of the current function's loops, as far as they can be read on entry. Needs a LoopAnalysis.
Lengths lengths_of_loops();

// The length that `count` follows from, if any.
Length length_behind(tree count);

// Puts the number in place of each load that is sure to read what the entry has compared with it.
void assume_loaded_length(const Length &length, int64_t number);

// Of the current function, which then needs no test of the length before each row.
Length adopt_length();
bool has_adopted_length(tree fndecl);

} // namespace dualcarry

#endif
