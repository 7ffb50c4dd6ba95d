// Makes the bodies of versions, after the last of GCC's passes over the whole program.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_COPY_H
#define DUALCARRY_GCC_PREPARE_COPY_H

#include "gcc/select/version.h"

namespace dualcarry {

// Has GCC carry out the inlining and cloning that it has decided on for the function.
void build_final_body(cgraph_node *node);

// Calls `read` with a tidied copy as the current function, and then drops the copy. Nothing is read
// if GCC cannot copy the function.
void with_scratch_copy(cgraph_node *node, const Constants &constants,
                       const std::function<void()> &read);

// With its constants in place and its helpers inlined. If `in_place`, it is the original itself.
// `length` gets that of its rows, if they have one.
cgraph_node *build_version(const Version &version, bool in_place, Length &length);

} // namespace dualcarry

#endif
