// What became of one function of the source, in all its versions. It holds no tree, so it outlasts
// GCC's garbage collector.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_ENTRY_H
#define DUALCARRY_GCC_REPORT_ENTRY_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Where the code tests the addresses of its arrays, the outcome that a call is taken to have.
enum class Arrays {
    untested,
    apart,
    overlapping
};

// Predicted for a whole call, without the plugin and with it.
struct Figures {
    std::string condition; // Such as "at length 4"; empty if they hold for every call.
    double before = 0, after = 0;
    Arrays arrays = Arrays::untested;

    bool is_gccs_code() const {
        return before == 0;
    }
};

struct NewVersion {
    std::string what; // Such as "4x4 product".
    std::vector<Figures> figures;
    std::string page; // Its name in the dump directory, if there is one.
    bool is_general = true;
};

struct Miss {
    std::string cause, remedy;

    bool exists() const {
        return !cause.empty();
    }
    std::string text() const {
        return remedy.empty() ? cause : cause + "; " + remedy;
    }
};

struct Entry {
    std::string name;
    location_t location = UNKNOWN_LOCATION;
    std::vector<NewVersion> versions; // None if it is kept.
    Miss miss;                        // Why it is kept, or some calls or parts of it.
    bool misses_calls = false;        // Those that no version serves, and not parts of a version.
    std::string page_of_miss;
};

} // namespace dualcarry

#endif
