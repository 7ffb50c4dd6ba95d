// Run-time dispatch, for functions that are compiled without BMI2 or ADX.
//
// Such a function F gets two local clones. F.adx has the instruction sets and is rewritten, and
// F.baseline is GCC's code. F itself keeps its symbol and address, and only chooses between them.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_DISPATCH_H
#define DUALCARRY_GCC_DISPATCH_DISPATCH_H

#include "gcc/select/subject.h"

namespace dualcarry {

// Target attributes and pragmas included.
HOST_WIDE_INT instruction_sets(tree fndecl);

bool needs_dispatch(tree fndecl);

// Why a function that needs dispatch cannot have it, or "".
std::string dispatch_obstacle(cgraph_node *node);

cgraph_node *clone_with_adx(cgraph_node *node);

// Makes dispatchers of the subjects whose bodies are clones, and of callers of many of them.
void install_dispatch(const Subjects &subjects);

} // namespace dualcarry

#endif
