// Tells a volatile asm that is only there for its results, as many multiplies are, from one that is
// there for its effect: a wipe of registers, a read of a table, an atomic access, a delay.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_VOLATILE_ASM_H
#define DUALCARRY_GCC_LIFT_VOLATILE_ASM_H

#include "gcc/lift/asm.h"

namespace dualcarry {

// Whether the instructions multiply or carry, and each of them serves a result that is used.
// `used` holds the registers and flags that are read afterwards.
bool is_only_arithmetic(const std::vector<Parts> &instructions, HARD_REG_SET used);

} // namespace dualcarry

#endif
