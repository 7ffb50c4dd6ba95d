// Copies of functions in SSA form, and walks over the call graph.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_CLONE_H
#define DUALCARRY_GCC_DISPATCH_CLONE_H

#include "gcc/select/version.h"

namespace dualcarry {

// Whether a second copy of the body can stand beside the first.
bool can_clone(cgraph_node *node);

// A local copy, whose symbol ends in `suffix` and a number.
cgraph_node *clone_function(cgraph_node *node, const char *suffix);

// Whether calls are sure to reach this body, and so may go to a copy of it.
bool binds_here(cgraph_node *node);

// Whether it has a body that will be compiled in its own right.
bool is_emitted(const cgraph_node *node);

// The other members of its comdat group.
std::vector<symtab_node *> comdat_mates(cgraph_node *node);

// Whether its body may name a symbol that the linker can discard with its comdat group.
bool may_use_comdat_locals(cgraph_node *node);

// The functions that have bodies. Recursion aside, each comes after those that it calls.
std::vector<cgraph_node *> functions_callees_first();

// What a call to `symbol` runs. A weak alias or an ifunc stands for itself, and has no body: the
// call need not reach its target.
inline cgraph_node *function_behind(cgraph_node *symbol) {
    return binds_here(symbol) ? symbol->ultimate_alias_target() : symbol;
}

inline cgraph_node *callee_of(const cgraph_edge *call) {
    return function_behind(call->callee);
}

} // namespace dualcarry

#endif
