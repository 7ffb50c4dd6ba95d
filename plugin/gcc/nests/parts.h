// Writes the head, the tile and the tail of a joined block as plain statements. Each is later
// rewritten and proved as a region.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_PARTS_H
#define DUALCARRY_GCC_NESTS_PARTS_H

#include "gcc/nests/joined.h"

namespace dualcarry {

// The accesses of a part go through a few pointers, which step by a tile in the tiles' loop.
struct Cursor {
    ArrayPlace place;
    tree first; // Its value on entry to the part, as a word; the caller defines it.
    tree hidden;
};

struct PartCode {
    std::vector<Cursor> cursors;
    gimple_seq statements = nullptr;
};

class PartWriter {
  public:
    // `phis` has the value of each phi of the outer loop's header.
    PartWriter(JoinedBlock &block, std::map<tree, tree> phis);

    // In the order of the parts.
    PartCode write(NestPart next);

    // Computes the value after the tail.
    tree value_of(Use use, gimple_seq &into);

  private:
    using WordKey = std::tuple<int, int64_t, int64_t>;

    tree name_for(Use name, gimple_seq &into);
    tree reference_to(ArrayPlace place);
    tree saved_word(int index);
    tree load(ArrayPlace place);
    void store(ArrayPlace place, tree value);
    tree read(tree reference);
    void write_row(int index);
    void write_other(int index);
    gimple *barrier(size_t first_cursor);

    JoinedBlock &joined;
    const std::map<tree, tree> inputs;
    tree saved; // An array for each term's multiplier and carry, between the parts.
    std::map<TripValues::Key, tree> names;
    std::vector<std::vector<tree>> words; // That each step has made.
    int next_term = 0;

    // Of the part being written.
    NestPart part = PART_HEAD;
    unsigned short clique = 0;
    gimple_seq sequence = nullptr;
    std::vector<Cursor> cursors;
    std::map<WordKey, tree> contents;
    std::set<WordKey> changed;
};

} // namespace dualcarry

#endif
