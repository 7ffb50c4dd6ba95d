// Says which calls a version serves, for the report.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_CONDITIONS_H
#define DUALCARRY_GCC_SELECT_CONDITIONS_H

#include "gcc/select/version.h"

namespace dualcarry {

// Such as "if n = 4" or "at length 6"; empty for a general version. The function must still have
// its parameters.
std::string condition_of_constants(const Version &version);

// Completes the conditions once the verdicts are in, so that no two versions of a function read
// alike.
void tell_clones_apart(std::vector<Version> &verdicts);

// For a version whose figures are those of a typical length.
std::string condition_of_length(const Version &version);

} // namespace dualcarry

#endif
