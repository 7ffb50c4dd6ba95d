// The options given as -fplugin-arg-dualcarry-NAME[=VALUE].
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OPTIONS_H
#define DUALCARRY_GCC_OPTIONS_H

#include "driver/effort.h"
#include "gcc/gcc-api.h"

namespace dualcarry {

struct BisectRange {
    bool is_given = false;
    unsigned long first = 1, last = 0;
};

struct Options {
    bool automatic = false;
    std::vector<std::string> functions, skip; // Globs.
    std::set<int> lengths = {4, 6, 9};        // In limbs: those of 256-, 384- and 521-bit curves.
    bool require = false;
    bool dispatch = true;
    std::string hook; // Empty for libgcc's check; otherwise an identifier.
    BisectRange bisect;
    bool report = false;
    bool quiet = false;
    std::string dump_dir;   // Empty for no dumps; otherwise a writable directory.
    std::string export_dir; // Likewise.
    int cpu = -1;           // A CpuId, or negative if -mtune chooses.
    Effort effort = EFFORT_DEFAULT;
};

extern Options options;

// Fills in `options`. Each bad argument is reported as an error, which fails the compilation.
void parse_options(const plugin_name_args &plugin);

// The text for `gcc -v --help`.
std::string options_help(const char *plugin_name);

} // namespace dualcarry

#endif
