/* An array whose scope is entered twice keeps a stack slot of its own in its second life. */
/* { dg-do run } */
#include "check.h"

static inline uint64_t scale(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t carry = 0;
    EACH(r[i] = multiply_add(a[i], b, 0, &carry));
    return carry;
}

static inline uint64_t add_scaled(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t carry = 0;
    EACH(r[i] = multiply_add(a[i], b, r[i], &carry));
    return carry;
}

static inline __attribute__((always_inline)) uint64_t two_rounds(ROW_PARAMETERS) {
    uint64_t sum = 0;
    if (n == 0 || n > 64)
        return 0;
#pragma GCC unroll 2
    for (int round = 0; round < 2; round++) {
        uint64_t outer[64];
        sum += scale(outer, a, n, b + round);
        if (round) {
            uint64_t inner[64];
            sum += scale(inner, r, n, b);
            sum += add_scaled(r, inner, n, sum);
        }
        sum += add_scaled(r, outer, n, b);
    }
    return sum;
}

ROW(scoped, return two_rounds(r, a, m, n, b))

int main(void) {
    CHECK_ROW(scoped, NULL);
    return 0;
}

/* { dg-final { scan-rewritten 6 mulx } } */
