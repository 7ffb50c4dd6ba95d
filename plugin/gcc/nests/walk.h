// Follows an outer loop for enough trips to fill a block, along the one path that long rows take.
//
// The proof of the joining takes the result on trust, so whatever is not understood ends the walk.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_WALK_H
#define DUALCARRY_GCC_NESTS_WALK_H

#include "gcc/loops/lift.h"
#include "gcc/nests/evaluate.h"

namespace dualcarry {

struct InnerRow {
    Shape shape;
    LiftedLoop lifted;
    const PlainRow *plain = nullptr;
};
using InnerRows = std::map<const class loop *, InnerRow>;

struct BlockTerm {
    Affine factors;
    std::optional<Affine> multiplier_at; // If it is loaded.
    Use multiplier, carry;
};

struct BlockStep {
    enum Kind {
        load,
        store,
        row
    } kind;
    location_t location;
    Affine address; // For a row, of its first result.
    Use stored = {};

    // Of a row.
    Affine limbs = {};
    std::optional<Affine> addends = {};
    bool adds_in_place = false; // Its addends are read through the pointer of its results.
    std::vector<BlockTerm> terms = {};
};

class BlockWalk {
  public:
    BlockWalk(class loop *outer, const InnerRows &inner, Unknowns assumed)
        : values(outer), unknowns(std::move(assumed)), evaluator(values, unknowns), rows(inner) {}
    BlockWalk(const BlockWalk &) = delete;

    bool run();

    // For the short rows at the end of a triangle: goes on until the loop is known to end.
    bool run_to_exit();

    // After a run: whether its assumptions would test more than addresses and counts.
    bool may_test_secret();

    TripValues values;
    Unknowns unknowns;
    Evaluator evaluator;
    const InnerRows &rows;
    std::vector<BlockStep> steps;
    int trips = 0, terms = 0;

    // The last trip may take this exit, which ends it. No other is taken.
    edge last_exit = nullptr;
    bool is_last = false; // It does.

  private:
    bool walk_trip();
    bool add_statement(gimple *stmt);
    edge add_row(const InnerRow &inner);
    std::optional<BlockStep> read_row(const InnerRow &inner);
    bool continues_last_row(const BlockStep &next) const;
    void name_results(const InnerRow &inner);
    edge way_on(basic_block block);
    bool can_hand_over(edge way) const;
    std::vector<Affine> footprint() const;
    bool ignores_bit_of_length() const;
};

} // namespace dualcarry

#endif
