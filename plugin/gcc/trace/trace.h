// Predicts the time of one whole call, through its loops and callees, so that a version can be
// compared with the code that GCC makes without the plugin.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_TRACE_TRACE_H
#define DUALCARRY_GCC_TRACE_TRACE_H

#include "gcc/select/version.h"
#include "gcc/trace/program.h"

namespace dualcarry {

// The code that a call to the function with this DECL_UID runs, or null if that is not known.
using Linker = std::function<const Program *(unsigned)>;

// In cycles.
struct CallTime {
    double in_a_run; // Of many calls, which overlap.
    double alone;    // On an idle core.
};

struct Trace {
    std::vector<CallTime> times; // On each core that the code is tuned for.
    long multiplies = 0, instructions = 0;
    bool is_complete = false;   // It returned before the patience ran out.
    bool meets_rewrite = false; // In the function itself.
    bool guesses_trips = false; // Of some loop.

    double cycles() const {
        double sum = 0;
        for (const CallTime &time : times)
            sum += time.in_a_run;
        return sum / static_cast<double>(times.size());
    }
};

// Integer arguments that are not among the version's constants are taken to be `length`, and so are
// the trips of a loop whose exit cannot be foreseen. With `guesses_arguments` off, they are unknown
// instead.
Trace trace_call(const Program &program, const Version &version, const Linker &linker, int length,
                 bool guesses_arguments);

} // namespace dualcarry

#endif
