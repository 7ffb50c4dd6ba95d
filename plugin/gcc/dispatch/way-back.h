// A version that has had no effect yet can leave a call to the function's own code, and so needs no
// code of its own for a rare case.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_WAY_BACK_H
#define DUALCARRY_GCC_DISPATCH_WAY_BACK_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Where the function's own code starts, behind the tests at its entry.
std::string label_after_test(const cgraph_node *function);

// For a version that is reached from that entry.
void open_way_back(const cgraph_node *body, cgraph_node *original);

// Whether the current function has such a way, and has done nothing on reaching the block.
bool can_go_back_from(basic_block block);

// A block that runs the whole call in the function's own code, and returns. Nothing leads to it
// yet.
basic_block make_way_back(basic_block after);

} // namespace dualcarry

#endif
