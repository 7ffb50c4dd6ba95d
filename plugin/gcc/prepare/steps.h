// The steps of preparation, in the order that prepare.cc runs them, and their limits.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_STEPS_H
#define DUALCARRY_GCC_PREPARE_STEPS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Inlining and unrolling may grow a function to this many instructions, by GCC's estimate of its
// GIMPLE. That admits a 32-limb Montgomery product written with helpers.
constexpr long instruction_budget = 50000;

// A longer loop does not walk over limbs, however small its body.
constexpr long max_unrolled_trips = 128;

// Written out in one version: a 32-limb Montgomery product.
constexpr long most_products = 2200;

// Written out, more would not fit a processor's cache of decoded instructions.
constexpr long most_cached_products = 1000;

// Past the limit that applies, and inside a loop that stays, a longer row is left to the code for
// loops.
constexpr long longest_short_row = 23;

// Enough for the columns of a 32-limb product. Some of GCC's RTL passes take minutes over a longer
// dependent chain, even within the budget.
constexpr long max_statement_copies = 2048;

// With more, a helper or a loop's trip is a multiply in its own right.
constexpr long most_products_in_a_step = 9;

// Whether split_block_moves would split the statement, which is no mere clearing.
bool copies_limbs(const gimple *stmt);

// Whether the block is in a loop that stays and that is no formula, and so is left as GCC has it.
bool is_in_plain_loop(const_basic_block block);

// Each of these is the body of a GIMPLE pass, and returns its TODO flags.
unsigned respell_exit_tests(function *fun);
unsigned unroll_constant_loops(function *fun);
unsigned split_block_moves(function *fun);
unsigned convert_branches_to_selects(function *fun);
unsigned version_for_overlap(function *fun);
unsigned widen_constant_products(function *fun);
unsigned repeat_cheap_values(function *fun);

} // namespace dualcarry

#endif
