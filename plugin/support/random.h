// SPDX-License-Identifier: GPL-3.0-or-later
// Numbers that look random and are the same on every host.
#ifndef DUALCARRY_SUPPORT_RANDOM_H
#define DUALCARRY_SUPPORT_RANDOM_H

#include <stdint.h>

static const uint64_t SPLITMIX_STEP = 0x9e3779b97f4a7c15;

// SplitMix64.
static inline uint64_t draw_word(uint64_t *state) {
    uint64_t word = *state += SPLITMIX_STEP;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

// Knuth's MMIX generator; only its high bits are any good.
static inline int draw_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 32) * (uint64_t)limit >> 32);
}

#endif
