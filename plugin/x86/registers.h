// SPDX-License-Identifier: GPL-3.0-or-later
// The general registers, in their hardware numbering.
#ifndef DUALCARRY_X86_REGISTERS_H
#define DUALCARRY_X86_REGISTERS_H

#include <stdbool.h>

typedef enum {
    NO_GPR = -1,
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    GPR_COUNT
} Gpr;

typedef unsigned GprSet;

static inline GprSet gpr_bit(int gpr) {
    return 1U << gpr;
}

static inline bool gpr_in(GprSet set, int gpr) {
    return (set >> gpr) & 1;
}

// The name of the register's low 1, 2, 4 or 8 bytes.
const char *gpr_name(int gpr, int size);

#endif
