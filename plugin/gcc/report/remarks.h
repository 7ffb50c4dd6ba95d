// Passes notes on to -fopt-info and -fsave-optimization-record.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_REMARKS_H
#define DUALCARRY_GCC_REPORT_REMARKS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Both are for the current pass, which must have a name that can be dumped.
bool are_remarks_wanted();
void remark(tree fndecl, location_t location, bool is_optimised, const std::string &text);

} // namespace dualcarry

#endif
