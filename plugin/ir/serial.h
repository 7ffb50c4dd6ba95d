// SPDX-License-Identifier: GPL-3.0-or-later
// Decides whether a small expression is the carry of an addition, exactly and for all inputs.
//
// Additions and bitwise operations can be worked out a bit at a time, with only their carries as
// state. So all inputs are covered by following the few states that each bit position can reach.
#ifndef DUALCARRY_IR_SERIAL_H
#define DUALCARRY_IR_SERIAL_H

#include "ir/ir.h"

enum {
    CONE_LEAVES = 3,
    CONE_NODES = 32
};

// A leaf is an IR_INPUT whose `imm` has the bits that it may have set. Operands are indices
// into `nodes`, and an IR_SECOND need not follow its first result.
typedef struct {
    int count;
    Node nodes[CONE_NODES];
} Cone;

bool cone_can_hold(const Node *node);

// Whether two nodes are equal for all values of the leaves. False too if either needs more of a
// word than its top bit and its carry.
bool cone_proves_equal(const Cone *cone, int first, int second);

// `numbers` holds the leaves' values, and receives the other nodes'.
void cone_evaluate(const Cone *cone, uint64_t numbers[CONE_NODES]);

#endif
