// The step that would help, for each reason to keep a function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_REMEDIES_H
#define DUALCARRY_GCC_REPORT_REMEDIES_H

#include "gcc/report/entry.h"

namespace dualcarry {

// A reason may bring its own remedy, after a semicolon.
Miss miss_for(const std::string &reason);

// Such a reason always warns.
bool is_internal_error(const std::string &reason);

// New code exists and would not pay, so nothing warns of it.
bool is_by_choice(const std::string &reason);

} // namespace dualcarry

#endif
