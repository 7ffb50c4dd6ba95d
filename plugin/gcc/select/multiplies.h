// Which statements of GIMPLE multiply limbs. The answers steer estimates and reports, and no result
// depends on them.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_MULTIPLIES_H
#define DUALCARRY_GCC_SELECT_MULTIPLIES_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// With a product of two words or more, in C or in an asm.
bool is_wide_multiply(const gimple *stmt);

// The same, or with a product of one word, which may be that of two halves.
bool may_multiply_words(const gimple *stmt);

} // namespace dualcarry

#endif
