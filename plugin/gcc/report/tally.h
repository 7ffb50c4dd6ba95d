// Sums up the regions and loops of the body that is being rewritten.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_TALLY_H
#define DUALCARRY_GCC_REPORT_TALLY_H

#include "gcc/loops/loops.h"
#include "gcc/report/blame.h"

namespace dualcarry {

class Tally {
  public:
    // Must precede the first commit, which deletes GCC's code.
    explicit Tally(const Division &division);

    void add_loop(const LoopVerdict &loop);
    // For each candidate in turn. `refusal` is null if it was committed.
    void add_region(const Candidate &candidate, const char *refusal);

    bool has_new_code() const {
        return !apart.parts.empty() || !overlapping.parts.empty();
    }
    // Whether any region holds sums, rewritten or not.
    bool has_sums() const {
        return found_sums;
    }
    bool is_unsaturated() const;
    bool is_for_overlap(const Candidate &candidate) const {
        return regions_for_overlap.count(&candidate) > 0;
    }

    // If there is new code: what it is, briefly and in full, and what a call spends in those parts.
    std::string what() const;
    std::string detail() const;
    Cost before() const {
        return main_way().before;
    }
    Cost after() const {
        return main_way().after;
    }

    // Why the body is kept, or else parts of it. In the latter case it may be empty.
    std::string reason() const;
    // The same, but only if it is more than a lack of gain.
    std::string hindrance() const;
    // Whether that is only an instruction among the arithmetic, which costs a few cycles at most.
    bool is_hindrance_slight() const;

    const Culprit culprit;

  private:
    struct Part {
        std::string kind;
        int count;
        double cycles;
    };
    // The new code that one call can pass through.
    struct Way {
        void add(const std::string &kind, Cost old_cost, Cost new_cost);
        std::string detail() const;

        std::vector<Part> parts;
        Cost before = {}, after = {};
    };

    const Way &main_way() const {
        return apart.parts.empty() ? overlapping : apart;
    }

    const bool has_arithmetic;
    std::map<const Candidate *, std::string> places;
    std::set<const Candidate *> regions_for_overlap;
    Way apart, overlapping;
    std::string nest;                   // It speaks for the many parts that it makes.
    std::string chain_kept, loop_kept;  // The first.
    std::string region_kept, kind_kept; // The largest.
    bool region_lacks_gain = false, found_sums = false;
    Cost largest_kept = {};
};

// The clause that a lack of gain ends in where the limbs leave no carries to chain.
constexpr char on_unsaturated_limbs[] = " on unsaturated limbs";

} // namespace dualcarry

#endif
