// A function that the user singled out is held out of line, so that it is rewritten once and under
// its own name. It is left to GCC if it would not win, or if a call has constants that GCC could
// fold.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_HOLD_H
#define DUALCARRY_GCC_SELECT_HOLD_H

#include "gcc/select/version.h"

namespace dualcarry {

// No function may have been inlined yet. This may start a trial, in which it also returns.
void hold_functions();

// In such a trial, only the functions that are held are tried.
bool is_deciding_holds();
bool is_held(tree fndecl);

// For a function whose callers have their final bodies.
bool has_call_with_constants(cgraph_node *node);

// Whether a call must copy a struct, as inlined code need not.
bool takes_copies(tree fndecl);

// The body of a GIMPLE pass that follows early inlining.
unsigned end_flattening(function *fun);

} // namespace dualcarry

#endif
