// A multiply that is forced inline may gain less from the rewrite than a call would cost. It is
// then rewritten in place, in the functions that consist of many of it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_FORMULAS_H
#define DUALCARRY_GCC_SELECT_FORMULAS_H

#include "gcc/select/profile.h"

namespace dualcarry {

struct Formula {
    cgraph_node *node;
    Nodes helpers;
};

// Callees first. The list may hold functions that are subjects already.
std::vector<Formula> find_formulas(const Subjects &multiplies, Profiler &profiler);

} // namespace dualcarry

#endif
