// SPDX-License-Identifier: GPL-3.0-or-later
// The small sets of values that determine another one, through operations that a cone can hold.
#ifndef DUALCARRY_IR_FRONTIERS_H
#define DUALCARRY_IR_FRONTIERS_H

#include "ir/serial.h"

enum {
    MOST_FRONTIERS = 48
};

typedef struct {
    int count;
    Value leaves[CONE_LEAVES]; // in ascending order; none is a constant
} Frontier;

typedef struct {
    int count;
    Frontier at[MOST_FRONTIERS];
} Frontiers;

// Lists those that are at most `most_nodes` from the root, the oldest first.
void find_frontiers(const Region *region, Value root, int most_nodes, Frontiers *found);

// The nodes between a frontier and a value.
typedef struct {
    Cone cone;                // it starts with the leaves, which may be any word
    Value values[CONE_NODES]; // what each node is in the region
    int leaves, root;
} Extract;

// Returns false if they are more than `most_nodes`.
bool extract_cone(const Region *region, Value root, const Frontier *frontier, int most_nodes,
                  Extract *extract);

#endif
