// SPDX-License-Identifier: GPL-3.0-or-later
// The size of the IR's words. Folding, respelling and the algebra are written for any size, so that
// a test can build them for one at which it can try every input.
#ifndef DUALCARRY_SUPPORT_WORD_SIZE_H
#define DUALCARRY_SUPPORT_WORD_SIZE_H

#include <stdint.h>

#ifndef WORD_BITS
#define WORD_BITS 64
#endif
#define WORD_MAX (UINT64_MAX >> (64 - WORD_BITS))
#define TOP_BIT (WORD_BITS - 1)
#define HALF_BITS (WORD_BITS / 2)
#define LOW_HALF (WORD_MAX >> HALF_BITS)
#define HIGH_HALF (WORD_MAX ^ LOW_HALF)

static inline int64_t word_as_signed(uint64_t word) {
    return (int64_t)(word << (64 - WORD_BITS)) >> (64 - WORD_BITS);
}

#endif
