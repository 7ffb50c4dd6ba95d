// Works out addresses, counts and branches from the unknowns. It looks only at what it is asked
// for, so a limb becomes an unknown only if the source branches on it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_EVALUATE_H
#define DUALCARRY_GCC_NESTS_EVALUATE_H

#include "gcc/nests/values.h"

namespace dualcarry {

class Evaluator {
  public:
    using Result = std::optional<Affine>;

    Evaluator(const TripValues &trips, Unknowns &assumed) : values(trips), unknowns(assumed) {}

    Result value_of(Use use);
    Result address_of(Use reference);

    // Whether `first code second` holds, if that is the same for all that is assumed.
    std::optional<bool> decide(int trip, tree_code code, tree first, tree second);

    // Assumes that it does not hold. Returns false if no test could tell.
    bool rule_out(int trip, tree_code code, tree first, tree second);

    // For the operands of an exit's test: what bounds a counter or the length is a count too.
    void reveal_bound(int trip, tree first, tree second);

    // What the latest failure would have needed to know.
    Affine undecided;

  private:
    struct Operation {
        tree_code code;
        tree type;
        int trip;
        tree operands[3];
        bool may_assume; // An invariant may be made of secrets, which must not be tested.
    };

    Result of_name(Use name);
    Result of_invariant(tree name);
    Result of_counter(gphi *phi);
    Result of_statement(int trip, const gimple *stmt, bool may_assume);
    Result of_operation(const Operation &operation);
    Result of_low_bits(const Operation &operation, const Affine &first, uint64_t second);
    Result of_choice(const Operation &operation);
    std::optional<Exact> exact(const Affine &value, const_tree type, bool may_assume);
    std::optional<bool> compare(const Operation &comparison);
    std::optional<Exact> difference(const Operation &comparison);

    const TripValues &values;
    Unknowns &unknowns;
    std::map<TripValues::Key, Result> known;
    int depth_outside = 0;
};

} // namespace dualcarry

#endif
