// Places the plugin's passes among GCC's, whose names are checked as the plugin starts.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PASSES_H
#define DUALCARRY_GCC_PASSES_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// An error unless this GCC has a pass of that name.
void require_pass(const char *name);

// Beside the first pass that is named `anchor`.
void insert_pass(opt_pass *pass, pass_positioning_ops side, const char *anchor);

} // namespace dualcarry

#endif
