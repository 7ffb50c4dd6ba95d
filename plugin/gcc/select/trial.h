// Finds out which functions would be rewritten, without touching them.
//
// Whether a rewrite succeeds shows only after register allocation, long after preparation has
// changed the function and its callers for good. So a forked copy of the compiler goes ahead,
// reports its verdicts and exits. A function that fails there is compiled as if there were no
// plugin. If the copy crashes, so does the compilation.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_TRIAL_H
#define DUALCARRY_GCC_SELECT_TRIAL_H

#include "gcc/select/subject.h"

namespace dualcarry {

void register_trial(const char *plugin_name);

// Returns twice. In the compiler proper, each of the subjects is then accepted or kept. In the
// copy, in_trial() holds: the caller must prepare the subjects that are on trial, call
// compile_only_those_on_trial, and let the compilation go on.
void try_subjects(const Subjects &subjects);

bool in_trial();
const Subjects &subjects_on_trial();
void compile_only_those_on_trial();
bool is_on_trial(tree fndecl);

// The reason for a function that is rewritten, but gains less than a call costs.
constexpr char saves_too_little[] = "the new code would save too little out of line";

// What the rewrite made of a function.
struct Gain {
    int rewritten = 0, kept = 0;  // GCC's instructions in the regions of each kind.
    double before = 0, after = 0; // Predicted cycles of the rewritten regions.
    std::string refusal;          // If no region was rewritten.
};

// These are for the current function. Outside the copy there is no objection, and nothing is sent.
std::string objection_to(const Gain &gain);
void send_verdict(const Gain &gain);

} // namespace dualcarry

#endif
