// Run-time dispatch, for functions that are compiled without BMI2 or ADX.
//
// Such a function keeps its symbol, its address and all of GCC's code. A test at its entry jumps to
// a local clone that has the instruction sets.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_DISPATCH_H
#define DUALCARRY_GCC_DISPATCH_DISPATCH_H

#include "gcc/select/version.h"

namespace dualcarry {

// Target attributes and pragmas count in these two.
bool lacks_sets(tree fndecl);
bool has_instruction_sets_of(tree fndecl, tree other);

// Why a function that lacks the sets cannot have dispatch, or "".
std::string dispatch_obstacle(cgraph_node *node);

// Whether the function can send only its long calls to a clone.
bool can_test_length(cgraph_node *node);

// For all its calls, and with BMI2 and ADX.
bool can_have_version(cgraph_node *node);

// Whether the version serves every call on every processor, and so needs no clone.
inline bool replaces_original(const Version &version) {
    return version.constants.empty() && !version.is_for_long_rows() && !version.adds_sets;
}

// A local clone, whose symbol names the constants and ends in adx or base, and a number.
cgraph_node *clone_for_version(const Version &version);

} // namespace dualcarry

#endif
