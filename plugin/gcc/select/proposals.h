// Puts forward the versions that are worth a trial.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_PROPOSALS_H
#define DUALCARRY_GCC_SELECT_PROPOSALS_H

#include "gcc/select/census.h"

namespace dualcarry {

struct Entrant {
    Version version; // It may have been refused already.
    Census work;
    double heat;                 // How often it may run, against other functions of the file.
    bool is_fallback = false;    // For the next entrant, which is the same version without ADX.
    bool is_passed_over = false; // It is here only to be reported, and has no part in the contest.
};

// Callees come first. Only for a trial, as it has GCC build every body.
std::vector<Entrant> propose_versions();

// Whether there can be any. Changes nothing.
bool may_have_proposals();

} // namespace dualcarry

#endif
