// Finds the user's check behind a call that does not return. GCC may have moved the failing way of
// an assertion into a function of its own, which has the name of the one that it was taken from.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_CHECKS_H
#define DUALCARRY_GCC_REPORT_CHECKS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

struct Check {
    std::string callee; // Quoted; empty for a call through a pointer.
    location_t location;
};

// Must precede the compilation of any function, which discards its body.
void note_split_checks();

// `callee` may be null.
Check check_behind(tree callee, location_t location);

} // namespace dualcarry

#endif
