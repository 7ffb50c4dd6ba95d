// SPDX-License-Identifier: GPL-3.0-or-later
// Numbers that look random and are the same on every host.
#ifndef DUALCARRY_SUPPORT_RANDOM_H
#define DUALCARRY_SUPPORT_RANDOM_H

#include <stdint.h>

// Knuth's MMIX generator; only its high bits are any good.
static inline int draw_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 32) * (uint64_t)limit >> 32);
}

#endif
