// Finds what stands in the way of a function's arithmetic. Most obstacles to lifting do not: they
// come before it or after it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_BLAME_H
#define DUALCARRY_GCC_REPORT_BLAME_H

#include "gcc/lift/regions.h"

namespace dualcarry {

struct Culprit {
    std::string clause; // Such as "it has an asm statement at mul.h:7"; empty if there is none.
    location_t location = UNKNOWN_LOCATION;
    bool is_mendable = false; // By an option of the build.
};

// These read the current function's RTL, before the first commit.
Culprit find_culprit(const Division &division);
bool has_arithmetic_insns();

// The whole reason for a loop on GIMPLE. `why` gains the call or the check that lies behind it.
std::string reason_for_loop(const class loop *kept, location_t place, const std::string &why);

} // namespace dualcarry

#endif
