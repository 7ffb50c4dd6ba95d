// Adds to GCC's report of a crash the function that the plugin was working on, and how to skip it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_CRASH_H
#define DUALCARRY_GCC_CRASH_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// A crash in any pass over a prepared function is put down to that function.
void register_crash_note(const char *plugin_name);

// For work between GCC's passes. It holds until the next pass begins.
void note_work_on(tree fndecl);

} // namespace dualcarry

#endif
