// A walk's steps as the core sees them, with the cut that it has proved.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_NESTS_JOINED_H
#define DUALCARRY_GCC_NESTS_JOINED_H

#include "gcc/nests/walk.h"

namespace dualcarry {

// Addresses that differ only by a function of the length lie in one array.
struct ArrayPlace {
    int array;
    Linear offset;
};

class JoinedBlock {
  public:
    JoinedBlock(Workspace *workspace, BlockWalk &walked) : walk(walked), ws(workspace) {}

    // Returns whether the joining is proved.
    bool join();

    ArrayPlace place_of(const Affine &address);
    Affine address_of(ArrayPlace place) const;

    // All that must hold ahead of a block that follows so many trips.
    std::vector<tree> conditions(tree trips_done) const;

    BlockWalk &walk;
    NestBlock block = {};

  private:
    bool describe(const BlockStep &step, NestStep &made);
    bool find_overlaps();

    Workspace *ws;
    std::vector<Affine> arrays;

    // Two arrays overlap if the first of these is below the second, as unsigned words.
    std::vector<std::pair<Affine, Affine>> overlaps;
};

Affine affine_of(Linear function);

} // namespace dualcarry

#endif
