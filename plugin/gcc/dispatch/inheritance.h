// Which of a function's attributes a local copy of it must have, and which it must not.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_INHERITANCE_H
#define DUALCARRY_GCC_DISPATCH_INHERITANCE_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// The name of an attribute of which that is not known, or null. Such a function is not copied.
const char *unknown_attribute(tree fndecl);

tree inherited_attributes(tree fndecl);

// Whether each attribute of the callee is known to mean nothing once inlined, or the caller has it.
bool attributes_allow_inlining(tree caller, tree callee);

} // namespace dualcarry

#endif
