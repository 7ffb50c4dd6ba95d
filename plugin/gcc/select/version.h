// A version is a prepared copy of a function that GCC emits. The function itself stays as it is
// unless a version of it wins.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_VERSION_H
#define DUALCARRY_GCC_SELECT_VERSION_H

#include "gcc/gcc-api.h"

namespace dualcarry {

enum class Selection {
    asked, // Marked, or named by functions=.
    host,  // GCC has inlined such a function into it.
    found, // By auto, or among the callees of a function that was asked for.
};

// An integer argument, or one in memory behind a pointer argument.
struct Length {
    int parameter = -1;
    int bits = 0;
    bool is_loaded = false;
    int64_t offset = 0;
    int least = 1;   // At which the version wins.
    int divisor = 1; // No loop is known to depend on the remainder, which may be secret.

    bool exists() const {
        return parameter >= 0;
    }
    auto place() const {
        return std::make_tuple(parameter, is_loaded, offset);
    }
};

// An argument that is a number, or an address in a constant table. It holds no tree, so it outlasts
// GCC's garbage collector and means the same in a forked compiler.
struct Constant {
    unsigned index;
    varpool_node *table; // Null for a number.
    int64_t number;      // Or the offset in the table.
    Length tested = {};  // Where the entry finds the number, unless the calls are known to pass it.

    auto key() const {
        return std::make_tuple(index, table ? DECL_UID(table->decl) : 0, number, tested.place());
    }
    bool operator<(const Constant &other) const {
        return key() < other.key();
    }
    bool operator==(const Constant &other) const {
        return key() == other.key();
    }
};
using Constants = std::vector<Constant>; // By index.

Constants constants_of(const gcall *call);
tree value_of(const Constant &constant, tree type);

// Whether a call that passes `given` passes all of `needed`.
inline bool passes_all(const Constants &given, const Constants &needed) {
    return std::includes(given.begin(), given.end(), needed.begin(), needed.end());
}

// The cycles of a typical call, for the report. Zero if the trial could not follow one.
struct Forecast {
    double before = 0, after = 0; // Without the plugin, and with all that it has rewritten.
    bool tests_overlap = false;
    double overlapping = 0; // Zero also if GCC's code then runs.
};

struct Version {
    cgraph_node *original;
    tree origin; // The function in the source, of which GCC may have made `original` as a clone.
    Selection choice;
    Constants constants;           // If there are any, it serves only the calls that pass them.
    std::string refusal;           // Empty for one that wins.
    std::vector<tree> guests = {}; // The functions asked for that GCC has inlined into it.
    bool is_worth_a_call = false;  // It wins even where GCC would have inlined the function.
    Length length = {};
    bool adds_sets = false; // It has BMI2 and ADX, which the function lacks, and so needs dispatch.

    // For the report only.
    bool has_limb_work = false; // Multiprecision arithmetic, and not just a look of it.
    std::string page = {};      // If its trial has written one that explains the refusal.
    std::string condition = {}; // Which calls its forecast is for.
    Forecast forecast = {};

    bool is_for_long_rows() const {
        return length.least > 1;
    }
    bool is_for_common_length() const {
        return !constants.empty() && constants[0].tested.exists();
    }
    // Whether every callee that multiplies is inlined.
    bool takes_all() const {
        return choice == Selection::asked || is_for_common_length();
    }
};

using Nodes = std::set<cgraph_node *>; // Never iterate over one: its order is that of addresses.

} // namespace dualcarry

#endif
