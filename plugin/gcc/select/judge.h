// In a trial, compiles each version beside its rival, and decides which of them win.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_JUDGE_H
#define DUALCARRY_GCC_SELECT_JUDGE_H

#include "gcc/report/tally.h"
#include "gcc/select/proposals.h"

namespace dualcarry {

void register_judge(const char *plugin_name);

// The trial ends by itself once GCC has compiled what is needed.
void enter_contest(std::vector<Entrant> proposed, bool wants_forecasts);

// From the rewrite of the current function: what it found, and why nothing was rewritten.
void note_tally(const Tally &tally);
void note_refusal(const std::string &refusal, const std::string &page);

} // namespace dualcarry

#endif
