/* A marked function with no chain to build. Preparation would unroll it, and lose its branch. */
#include <dualcarry.h>

#include "../../kernels/words.h"

/* Modulo 2^64 - 2^32 + 1. */
static inline uint64_t times(uint64_t x, uint64_t y) {
    uint64_t high = 0, low = multiply_add(x, y, 0, &high);
    if (__builtin_expect(__builtin_sub_overflow(low, high >> 32, &low), 0))
        low -= UINT32_MAX;
    uint64_t carry = __builtin_add_overflow(low, (high & UINT32_MAX) * UINT32_MAX, &low);
    return low + (-carry & UINT32_MAX);
}

DUALCARRY void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    (void)b;
    for (int i = 0; i < 12; i++) {
        uint64_t square = times(a[i], a[i]);
        r[i] = times(times(square, square), times(square, a[i]));
    }
}
