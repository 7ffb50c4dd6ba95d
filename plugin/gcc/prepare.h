// Preparation steers GCC into compiling a marked function as straight-line scalar code, which is
// what the rewrite can lift. A marked function that cannot be rewritten is reported instead, and
// is compiled exactly as if it had no mark.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_H
#define DUALCARRY_GCC_PREPARE_H

#include "gcc/gcc-api.h"

namespace dualcarry {

void register_preparation(const char *plugin_name);

// Whether the rewrite should try this function, and report on it. Holds at link time too.
bool is_prepared(tree fndecl);

} // namespace dualcarry

#endif
