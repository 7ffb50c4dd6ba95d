// A diamond is a branch whose ways do little and meet again, with no loop among them.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_DIAMOND_H
#define DUALCARRY_GCC_LIFT_DIAMOND_H

#include "gcc/core-api.h"

namespace dualcarry {

struct Diamond {
    basic_block head = nullptr, join = nullptr;
    std::vector<basic_block> arms; // Each stands after its predecessors.
};

// It has no head if the block starts none. Other ways may lead to the join too.
Diamond diamond_from(basic_block head);

bool does_work(const rtx_insn *insn);
bool has_multiply(const rtx_insn *insn);

// The insns that do work, but for a closing jump.
std::vector<rtx_insn *> working_insns(basic_block block);

size_t insns_in(const Diamond &diamond);

// Appends the insns on the way that GCC thinks likeliest. Returns the chance of another way.
double follow_likeliest_way(const Diamond &diamond, std::vector<rtx_insn *> &insns);

// Deletes the branch and the arms, so that the head leads straight to the join.
void remove_diamond(const Diamond &diamond);

} // namespace dualcarry

#endif
