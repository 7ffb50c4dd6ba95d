// Functions by their names in the source: for diagnostics, and for the options functions= and
// skip=.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_NAMES_H
#define DUALCARRY_GCC_SELECT_NAMES_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Matches the options against each function while the front end can still spell its name.
void register_naming(const char *plugin_name);

enum class Naming {
    none,
    by_wildcard,
    exact
};

Naming naming_of(tree fndecl);

// By functions=, and not by skip=. Unlike the others, it can be asked while the front end runs.
bool matches_options(tree fndecl);

// By skip= or by no_dualcarry. This overrides every way of choosing a function.
bool is_skipped(tree fndecl);

// A value for skip= or functions= that matches the function.
std::string glob_for(tree fndecl);

// In C++, with its scope but not its parameters. A clone has its original's name.
std::string display_name(tree fndecl);

} // namespace dualcarry

#endif
