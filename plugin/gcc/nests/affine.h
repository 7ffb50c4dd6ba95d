// Addresses and counts in a block of rows, as sums of a few unknowns. Whatever is assumed of those
// is noted here, and becomes the test that leads to the block.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_AFFINE_H
#define DUALCARRY_GCC_NESTS_AFFINE_H

#include "gcc/loops/api.h"

extern "C" {
#include "nest/block.h"
#include "nest/plain-row.h"
}

namespace dualcarry {

// The first two unknowns. The others are invariants of the nest.
enum : int {
    LENGTH_UNKNOWN, // The block's length, in tiles.
    TRIPS_UNKNOWN   // Of the outer loop, ahead of the block.
};

// Modulo 2^64, or modulo the width of the type that it stands for.
struct Affine {
    uint64_t constant = 0;
    std::map<int, uint64_t> terms = {}; // By unknown; none is zero.

    Affine plus(uint64_t times, const Affine &other) const;
    Affine varying() const;
    uint64_t coefficient(int unknown) const;
    bool follows_from_length() const;
};

__extension__ using Wide = __int128;

// An equation of integers: the terms' coefficients are signed.
struct Exact {
    Affine varying;
    Wide constant;

    Affine word() const;
    Exact minus(const Exact &other) const;
};

struct Range {
    Wide least, most;
};

// No two pointers into one object, and no two small sums, are this far apart.
constexpr Wide without_end = Wide{1} << 61;

class Unknowns {
  public:
    Affine invariant(tree value);
    Affine trips() const;

    // An equal sum modulo 2^bits. It has only the low bits of each invariant, since the others may
    // be secret.
    Affine narrowed(const Affine &value, int bits);

    tree invariant_of(int unknown) const;

    // Those whose addresses are unknowns.
    std::vector<tree> objects() const;

    bool has_length() const;

    // Assumes that the value's varying part is a count of limbs that fills whole tiles, and drops
    // all else that was assumed. Returns false if it cannot be one.
    bool define_length(const Affine &value, int64_t least);

    // Whether rows grow shorter from block to block.
    bool length_shrinks() const;

    // Assumes instead that the length is this one, which is then no unknown.
    void fix_length(int64_t length);

    // The bits of the length that the walk can lose to a mask, a shift or a conversion.
    std::vector<uint64_t> droppable_bits() const;

    // Assumes instead that there are this many limbs beyond the last tile.
    void add_to_length(uint64_t spare_limbs);

    // Both take the unknowns to be small. That is assumed only from a call of rely_on().
    std::optional<Range> range_of(const Exact &value) const;
    std::optional<Exact> exact(const Affine &value, const_tree type) const;
    void rely_on(const Affine &value);

    // Notes that the source shows the sum, as an address or a count. Any other may be secret.
    void reveal(const Affine &value);
    bool may_test_secret() const;

    // Assumes that the sum, which has no constant, lies outside the range modulo 2^64.
    void exclude(const Affine &varying, Range range);

    // Both are for a block that follows so many trips. Short rows fail the first condition.
    tree word(const Affine &value, tree trips_done) const;
    std::vector<tree> conditions(tree trips_done) const;

    int64_t least_length = 0;
    std::set<int> bounded; // Assumed to be small.

  private:
    Affine substituted(int unknown) const;

    std::vector<tree> invariants = {NULL_TREE, NULL_TREE};
    Affine limbs; // TILE_LIMBS times the length.
    bool is_fixed = false;
    int eliminated = -1; // The unknown that the length replaces.
    std::set<int> revealed = {TRIPS_UNKNOWN};
    std::map<std::map<int, uint64_t>, Range> excluded;
};

} // namespace dualcarry

#endif
