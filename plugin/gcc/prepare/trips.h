// How often the loops of the current function run, as far as is known at compile time.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_TRIPS_H
#define DUALCARRY_GCC_PREPARE_TRIPS_H

#include "gcc/prepare/steps.h"

namespace dualcarry {

constexpr long too_large = instruction_budget + 1;

// The questions below can be asked while one of these lives.
struct LoopAnalysis {
    LoopAnalysis();
    ~LoopAnalysis();
    LoopAnalysis(const LoopAnalysis &) = delete;
    LoopAnalysis &operator=(const LoopAnalysis &) = delete;
};

struct Trips {
    enum {
        run_time,
        constant,
        set_by_outer_loops
    } kind;
    long count; // If constant: runs of the latch, or too_large.
};

Trips classify_trips(class loop *counted, const class loop *nest);

// The most trips of a loop that is to be unrolled, given all that the function multiplies.
// What was asked for is unrolled further, as not every loop can be rewritten as a loop.
long most_trips_to_unroll(bool was_asked_for);

// Whether `value` is computed from constants alone, by way of loop counters inside `nest`.
bool follows_from_constants(tree value, const class loop *nest);

// Where a loop of constant length is followed by one of unknown length, such as its remainder,
// gives that one the counters' last values. Returns whether there is such a pair.
bool replace_final_values();

// Without those of inner loops.
std::vector<basic_block> own_blocks(const class loop *owner);
long own_size(const class loop *owner);

} // namespace dualcarry

#endif
