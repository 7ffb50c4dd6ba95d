// Spells paths so that they depend neither on the working directory nor on the place of a checkout.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_PATHS_H
#define DUALCARRY_GCC_OUTPUT_PATHS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Absolute, with the links in its directory followed. The file need not exist.
std::string real_path(const std::string &path);

// As the driver passed them on, without its input files.
std::vector<std::string> driver_options();

bool is_prefix_map(const std::string &option);

// Applies the prefix maps to a path, or to the paths in an option.
std::string remapped(const std::string &word);

// Where a function comes from, and what it is compiled into, as seen from an output directory.
// Each is one word that may stand in a comment, and is the same however the command spells it.
struct Provenance {
    std::string source, object;
    // Prefix maps hide where both lie, so another compilation may have the same.
    bool is_ambiguous;
};

enum class Maps {
    obeyed,
    ignored
};

Provenance provenance_of(const char *source, const std::string &directory, Maps maps);

// With %XX for each character that is not plain.
std::string percent_encoded(const std::string &text);

} // namespace dualcarry

#endif
