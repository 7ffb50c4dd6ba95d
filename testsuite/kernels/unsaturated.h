/* Field multiplies on five limbs with spare bits, whose columns are summed without carries. */
#ifndef KERNELS_UNSATURATED_H
#define KERNELS_UNSATURATED_H

#include "words.h"

static inline uint64_t low_bits(uint128_t x, int bits) {
    return (uint64_t)x & ((UINT64_C(1) << bits) - 1);
}

/* Radix 2^51, modulo 2^255 - 19. Limbs are below 2^53 going in and below 2^52 coming out. */
static inline void multiply_5x51(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[5];
    uint64_t carry = 0;
    for (int k = 0; k < 5; k++) {
        uint128_t column = 0;
        for (int i = 0; i <= k; i++)
            column += (uint128_t)a[i] * b[k - i];
        for (int i = k + 1; i < 5; i++)
            column += (uint128_t)a[i] * (uint64_t)(19 * b[k + 5 - i]);
        column += carry;
        t[k] = low_bits(column, 51);
        carry = (uint64_t)(column >> 51);
    }
    t[0] += 19 * carry;
    t[1] += t[0] >> 51;
    t[0] = low_bits(t[0], 51);
    copy_limbs(r, t, 5);
}

/* The sum of a[i] * b[k - i] over five limbs. */
static inline uint128_t column_of_5(const uint64_t *a, const uint64_t *b, int k) {
    uint128_t column = 0;
    for (int i = 0; i < 5; i++)
        if (k - i >= 0 && k - i < 5)
            column += (uint128_t)a[i] * b[k - i];
    return column;
}

/* Radix 2^52, modulo 2^256 - 2^32 - 977. Limbs are below 2^53 going in and coming out. */
static inline void multiply_5x52(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    const uint64_t fold = UINT64_C(0x1000003d1) << 4; /* 2^260 mod p */
    uint64_t t[5];
    uint128_t low = 0;
    uint128_t high = 0;
    for (int k = 0; k < 4; k++) {
        high += column_of_5(a, b, k + 5);
        low += column_of_5(a, b, k) + (uint128_t)low_bits(high, 52) * fold;
        t[k] = low_bits(low, 52);
        high >>= 52;
        low >>= 52;
    }
    low += column_of_5(a, b, 4) + (uint128_t)(uint64_t)high * fold;
    t[4] = low_bits(low, 52);

    low = (uint128_t)(uint64_t)(low >> 52) * fold + t[0];
    t[0] = low_bits(low, 52);
    t[1] += (uint64_t)(low >> 52);
    copy_limbs(r, t, 5);
}

#endif
