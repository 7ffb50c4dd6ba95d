// Short spellings of the user's names and places, so that a note has room for what it says.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_BRIEF_H
#define DUALCARRY_GCC_REPORT_BRIEF_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// These give at most `room` bytes, and "..." stands for what is left out.
std::string cut_to(const std::string &text, size_t room);
// Template arguments go first, and then outer scopes.
std::string abbreviated(const std::string &name, size_t room);

// For a function that a cause mentions.
std::string quoted_name(tree fndecl);

// " at FILE:LINE", without the directory; empty if the place is unknown.
std::string at_place(location_t location);

} // namespace dualcarry

#endif
