// Finds out which versions win, without touching any function.
//
// That shows only once a version and its rival are both machine code. So a forked copy of the
// compiler goes ahead, reports its verdicts and exits. If the copy crashes, so does the
// compilation.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_TRIAL_H
#define DUALCARRY_GCC_SELECT_TRIAL_H

#include "gcc/core-api.h"
#include "gcc/select/version.h"

namespace dualcarry {

void register_trial(const char *plugin_name);

// Returns twice. The compiler proper gets the verdicts. In the copy in_trial() holds, and the
// compilation must go on until end_trial.
std::vector<Version> run_trial();

bool in_trial();
[[noreturn]] void end_trial(const std::vector<Version> &verdicts);

// Whether an earlier copy met an error in this function, or in a version of it.
bool failed_to_compile(tree fndecl);

// The searches so far, those of the trials included.
Memo *shared_memo();

} // namespace dualcarry

#endif
