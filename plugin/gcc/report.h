// Tells the user what became of a function. Call one of the reports, once for each function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_H
#define DUALCARRY_GCC_REPORT_H

#include "gcc/select/names.h"

namespace dualcarry {

// Ends the report with a summary of the file.
void register_summary(const char *plugin_name);

// Records on `fndecl`, for link time too, that the user asked for it.
void set_expectation(tree fndecl);

// Whether it is an error for the function to be kept.
bool is_required(tree fndecl);

// The function is the version for calls of this length, as its note will say.
void set_common_length(tree fndecl, long limbs);

// These are notes, under the `report` option only.
void report_rewritten(tree fndecl, const char *summary);
void report_inlined(tree fndecl);

// For the summary: a function is left for link time.
void count_deferred();

// A note under `report`. For a function that the user asked for, also a warning or an error.
void report_kept(tree fndecl, const char *reason);

// Such a reason always warns.
bool is_internal_error(const std::string &reason);

// For a function that is rewritten but cannot stand alone: a warning if it was asked for and
// `quiet` is not given, else a note under `report`.
void report_not_exported(tree fndecl, const char *reason);

// Likewise, but whoever chose the function, since the directory now holds other code by its name.
void report_export_not_stored(tree fndecl, const char *reason);

} // namespace dualcarry

#endif
