// Estimates, from unoptimised GIMPLE, how much multiprecision arithmetic a function holds, and
// which of its callees belong to the same multiply. The estimate only proposes functions for a
// trial, so a wrong one costs time or an opportunity, never a result.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_PROFILE_H
#define DUALCARRY_GCC_SELECT_PROFILE_H

#include "gcc/select/subject.h"

namespace dualcarry {

// What one call of a function executes, together with the helpers that belong to it.
struct Profile {
    long wide = 0;   // Multiplies with a 128-bit result.
    long narrow = 0; // 64-bit multiplies of half words, four of which make a wide one.
    long sums = 0;   // 64-bit additions.
    long size = 0;   // Instructions, by GCC's estimate.
    bool has_carries = false;
    bool has_run_time_rows = false; // It multiplies in a loop of unknown length.
    bool has_carry_loop = false;    // It has such a loop of its own, with carries in it.

    long multiplies = 0;    // Helpers that are whole multiprecision multiplies.
    bool does_more = false; // It calls something that does not belong to it.
    Nodes parts;            // The helpers counted, at any depth.

    long products() const;
    bool is_mostly_products() const;
    bool is_multiply() const;
    bool is_addition() const; // Of numbers whose length is known only at run time.
    bool is_more_than_a_step() const;
};

class Profiler {
  public:
    // What is known of the arguments: their magnitudes, or `unknown`.
    using Arguments = std::vector<long>;
    static constexpr long unknown = -1;

    const Profile &profile(cgraph_node *node, const Arguments &arguments = {});

  private:
    std::map<std::pair<cgraph_node *, Arguments>, Profile> profiles;
};

// Whether any function in the file has a multiply that a profile would count. Quick.
bool file_may_multiply();

} // namespace dualcarry

#endif
