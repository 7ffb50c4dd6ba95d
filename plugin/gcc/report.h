// Tells the user what became of a marked function. Call one of the two reports, once for each.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_H
#define DUALCARRY_GCC_REPORT_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// A note, under the `report` option only.
void report_rewritten(tree fndecl, const char *summary);

// A warning unless `quiet` is given, and a note under `report`.
void report_kept(tree fndecl, const char *reason);

// For a function that is rewritten but cannot stand alone: a warning unless `quiet` is given, and
// then a note under `report`.
void report_not_exported(tree fndecl, const char *reason);

// The name by which diagnostics call a function: in C++, with its scope but not its parameters.
std::string display_name(tree fndecl);

} // namespace dualcarry

#endif
