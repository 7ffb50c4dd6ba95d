// Tells the user what became of each function, once, when the last of its versions is compiled.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_REPORT_H
#define DUALCARRY_GCC_REPORT_REPORT_H

#include "gcc/report/tally.h"
#include "gcc/select/version.h"

namespace dualcarry {

// Ends the report with a summary of the file.
void register_report(const char *plugin_name);

// Records on `fndecl`, for link time too, that the user asked for it.
void set_expectation(tree fndecl);

// Whether it is an error for the function to be kept.
bool is_required(tree fndecl);

// Whether anything will show the notes. Only a pass that gives some may ask.
bool is_report_read();

// Takes the verdicts of the trial. Each that wins must then get a body, and that body a report.
void open_report(std::vector<Version> verdicts);
void await_body(tree body, const Version &version);

// From the rewrite of such a body. `page` is the name of its page, if it has one.
void report_rewritten(tree body, const Tally &tally, const std::string &page);
void report_kept(tree body, const std::string &reason, const std::string &page);

// What the trial predicted for a whole call of the body, as a sentence; or empty.
std::string forecast_text(tree body);

// For the summary: a function is left for link time.
void count_deferred();

// For a function that is rewritten but cannot stand alone: a warning if it was marked or named in
// full and `quiet` is not given, else a note under `report`.
void report_not_exported(tree fndecl, const char *reason);

// Likewise, but whoever chose the function, since the directory now holds other code by its name.
void report_export_not_stored(tree fndecl, const char *reason);

} // namespace dualcarry

#endif
