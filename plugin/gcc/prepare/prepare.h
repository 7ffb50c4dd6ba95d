// Preparation steers GCC into compiling a version as straight-line scalar code, which is what the
// rewrite can lift.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_PREPARE_H
#define DUALCARRY_GCC_PREPARE_PREPARE_H

#include "gcc/gcc-api.h"

namespace dualcarry {

void register_preparation(const char *plugin_name);

// From here on the steps of preparation apply to the function, and the rewrite tries it.
void mark_prepared(tree fndecl);
bool is_prepared(tree fndecl);

// The version is for a mark, a name or a common length, and was not merely found.
void mark_on_request(tree fndecl);
bool is_on_request(tree fndecl);

// GCC's passes would repeat their warnings in a clone, and give false ones for unrolled code.
void silence_warnings_in(tree fndecl);

// Propagates constants through the current function, and replaces its small objects by scalars.
void run_tidying_passes();

} // namespace dualcarry

#endif
