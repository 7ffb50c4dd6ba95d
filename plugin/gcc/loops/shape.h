// What GCC's analysis of induction variables says of an innermost loop: how often it runs, and
// where its accesses go. That makes counters, their types and their directions all alike.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_SHAPE_H
#define DUALCARRY_GCC_LOOPS_SHAPE_H

#include "gcc/loops/exits.h"

namespace dualcarry {

// In trip k it is base + k * step, modulo 2^64.
struct Evolution {
    tree base = NULL_TREE; // Null if it is not known to be so.
    int64_t step = 0;
};

class Shape {
  public:
    // Returns null, or why the trips cannot be counted.
    const char *analyse(class loop *innermost);

    // The trips that the new code is to do.
    tree trips() const;
    // As in the columns of a product, or the rows of a square.
    bool length_follows_outer_loop() const;

    // Of the address of a reference to memory, and of an integer or a pointer. Both may add to the
    // guard.
    Evolution address_of(tree reference);
    Evolution evolution_of(tree value);

    // A counter's value when the last trip begins; null for any other phi of the header.
    tree last_value(gphi *phi) const;

    // Whether the name's value follows from counters and invariants alone.
    bool is_counted(tree name) const;

    // The value as an expression that can be computed ahead of the loop, or null.
    tree hoisted(tree value, int depth = 4) const;

    bool runs_in_every_trip(const_basic_block block) const;

    // Whether the use is outside the loop, and not behind an exit that is ruled out.
    bool is_reached_after(const gimple *user, use_operand_p use) const;

    void require(tree condition);

    // Unless the loop is known to be shorter, as a remainder is, or to be that long.
    void require_trips(uint64_t least);

    class loop *loop = nullptr;
    std::vector<basic_block> blocks; // Each follows its dominators.

    // The last trip takes one of `exits`, and no earlier trip takes any.
    std::vector<Exit> exits, ruled_out;

    // If so, the new code does the last trip too. If not, the last trip stops short of an access,
    // and is left to GCC's code.
    bool ends_at_exit = false;
    uint64_t least_trips = 0, most_trips = 0;

    // All of the above holds if this is true ahead of the loop.
    tree guard = boolean_true_node;

  private:
    const char *count_trips();
    Evolution widened(tree narrow);
    Evolution kept_in_range(Evolution line, const_tree type);
    Evolution of_definition(tree value);
    Evolution one_trip_behind(gphi *phi);
    Evolution of_operation(tree_code code, tree first, tree second);

    tree latch_runs = NULL_TREE;
    std::vector<tree> conditions;
    std::set<gphi *> being_followed;
    mutable std::map<tree, bool> counted;
};

} // namespace dualcarry

#endif
