// The values of a few trips of an outer loop, along one path. No statement is changed or made.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_VALUES_H
#define DUALCARRY_GCC_NESTS_VALUES_H

#include "gcc/nests/affine.h"

namespace dualcarry {

// An expression, as that trip sees it.
struct Use {
    int trip;
    tree value;
};

// A word that a step makes: what it loads, or the last carry of one of its terms.
struct StepWord {
    int step = -1; // If there is none, the word is zero.
    int term = 0;
};

// Where a name of the loop gets its value. At most one member is set, and none if it is unknown.
struct Definition {
    bool is_input = false; // A phi of the header, in the first trip.
    const Use *alias = nullptr;
    const std::vector<StepWord> *words = nullptr;
    gimple *statement = nullptr; // It has no effect.
};

class TripValues {
  public:
    explicit TripValues(class loop *outer) : loop(outer) {}

    using Key = std::pair<int, unsigned>;
    Key key_of(Use name) const;

    Definition definition_of(Use name) const;

    // Without the copies and conversions that keep its low word.
    Use origin_of(Use use) const;
    bool are_equal_words(Use a, Use b) const;

    // Adds the steps that it needs. Returns false if it has a name of unknown definition.
    bool add_sources(Use use, std::set<int> &steps) const;

    class loop *loop;
    std::map<Key, Use> aliases;
    std::map<Key, std::vector<StepWord>> results;

  private:
    bool add_sources(Use use, std::set<int> &steps, std::set<Key> &seen) const;
};

// Whether it only computes its result, and may run anywhere that its operands are known.
bool is_pure(gimple *stmt);

// Visits each SSA name of the expression, which may be replaced.
void for_each_name(tree &expression, const std::function<void(tree &)> &visit);

} // namespace dualcarry

#endif
