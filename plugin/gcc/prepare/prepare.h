// Preparation steers GCC into compiling a chosen function as straight-line scalar code, which is
// what the rewrite can lift.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_PREPARE_H
#define DUALCARRY_GCC_PREPARE_PREPARE_H

#include "gcc/select/subject.h"

namespace dualcarry {

void register_preparation(const char *plugin_name);

// Callees come first. No function may have been inlined or optimised yet.
void prepare_functions(const Subjects &subjects);

// Whether the rewrite should try this function, and report on it. Holds at link time too.
bool is_prepared(tree fndecl);

// A trial rewrites only the prepared functions whose verdicts it waits for.
bool is_to_be_rewritten(tree fndecl);

} // namespace dualcarry

#endif
