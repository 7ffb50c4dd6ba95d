// Places the plugin's passes among GCC's, whose names are checked as the plugin starts.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PASSES_H
#define DUALCARRY_GCC_PASSES_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// An error unless this GCC has a pass of that name.
void require_pass(const char *name);

// The body of a pass, which returns its TODO flags. It gets null in a pass over the whole program.
using PassBody = unsigned(function *);

// Beside the first pass that is named `anchor`. `name` is that of its dump.
void insert_pass(opt_pass_type type, const char *name, PassBody *body, pass_positioning_ops side,
                 const char *anchor);

// The same, for prepared functions only.
void insert_step(opt_pass_type type, const char *name, PassBody *body, pass_positioning_ops side,
                 const char *anchor);

// Runs the first of GCC's passes of that name on the current function, out of turn.
void run_pass(const char *name);

} // namespace dualcarry

#endif
