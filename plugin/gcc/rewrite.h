// The RTL pass that hands each prepared function's regions to the core, commits the code that comes
// back and reports the verdict.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REWRITE_H
#define DUALCARRY_GCC_REWRITE_H

#include "gcc/gcc-api.h"

namespace dualcarry {

opt_pass *make_rewrite_pass(gcc::context *context);

} // namespace dualcarry

#endif
