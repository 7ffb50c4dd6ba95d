// Which statements of GIMPLE multiply or add limbs. The answers steer estimates and reports, and no
// result depends on them.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_MULTIPLIES_H
#define DUALCARRY_GCC_SELECT_MULTIPLIES_H

#include "gcc/select/version.h"

namespace dualcarry {

// With a product of two words or more, in C or in an asm.
bool is_wide_multiply(const gimple *stmt);

// The same, or with a product of one word, which may be that of two halves.
bool may_multiply_words(const gimple *stmt);

// Whether it may work out a carry or a borrow.
bool may_carry(const gimple *stmt);

// Whether it works out one that goes on into a sum, as that of a comparison or a check does not.
bool carries_into_sum(const gimple *stmt);

// Whether the function's own statements look like multiprecision code, for one that has no census.
bool shows_limb_work(const cgraph_node *node);

// Counts full products in quarters, as four products of halves make one.
class ProductCounter {
  public:
    explicit ProductCounter(function *fun);
    long quarters_in(basic_block block) const;

  private:
    bool counts_halves;
};

// At any depth, and through aliases.
void add_with_callers(cgraph_node *node, Nodes &nodes);

// Those that have a product of their own, and all that call them.
Nodes functions_that_multiply();

// The same with those that use a carry as a number.
Nodes functions_with_arithmetic();

} // namespace dualcarry

#endif
