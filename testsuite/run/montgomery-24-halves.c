/* A marked product of 24 limbs is unrolled. As a loop, this one would need too many registers. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-require -fplugin-arg-dualcarry-effort=0" } */
#include "check.h"

enum {
    N = 24
};

static inline uint64_t by_halves(uint64_t a, uint64_t b, uint64_t addend, uint64_t *carry) {
    const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t bottom = a0 * b0;
    const uint64_t first = a1 * b0 + (bottom >> 32);
    const uint64_t second = a0 * b1 + (uint32_t)first;
    uint64_t high = a1 * b1 + (first >> 32) + (second >> 32);
    uint64_t low = (second << 32 | (uint32_t)bottom) + addend;
    high += low < addend;
    low += *carry;
    *carry = high + (low < *carry);
    return low;
}

static inline void fused(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p) {
    uint64_t t[N + 1] = {0};
    for (int i = 0; i < N; i++) {
        uint64_t carry = 0, reduction_carry = 0;
        const uint64_t low = by_halves(a[0], b[i], t[0], &carry);
        const uint64_t m = low * p[N];
        by_halves(m, p[0], low, &reduction_carry);
        for (int j = 1; j < N; j++)
            t[j - 1] = by_halves(m, p[j], by_halves(a[j], b[i], t[j], &carry), &reduction_carry);
        const uint128_t top = (uint128_t)t[N] + carry + reduction_carry;
        t[N - 1] = (uint64_t)top;
        t[N] = (uint64_t)(top >> 64);
    }
    copy_limbs(r, t, N);
}

MARKED_AND_COPY(mul24, fused(r, a, b, b + 8))

int main(void) {
    CHECK_AGAINST_COPY(mul24);
    return 0;
}

/* { dg-final { rewritten mul24 } } */
