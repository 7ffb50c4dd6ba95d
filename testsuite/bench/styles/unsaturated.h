/* In place of the example's field.h: five limbs of 51 bits, as most portable libraries have them.
 * A product takes limbs below 2^54 and gives limbs below 2^52. */
#ifndef FIELD_H
#define FIELD_H

#include <stdint.h>
#include <string.h>

enum {
    LIMBS = 5,
    BITS = 51,
    FOLD = 19 /* 2^255 modulo p */
};

typedef unsigned __int128 uint128_t;
typedef uint64_t fe[LIMBS];

static const uint64_t limb_mask = (UINT64_C(1) << BITS) - 1;

static inline uint128_t wide(uint64_t a, uint64_t b) {
    return (uint128_t)a * b;
}

static inline void fe_carry(fe r, uint128_t c0, uint128_t c1, uint128_t c2, uint128_t c3,
                            uint128_t c4) {
    c1 += (uint64_t)(c0 >> BITS);
    c2 += (uint64_t)(c1 >> BITS);
    c3 += (uint64_t)(c2 >> BITS);
    c4 += (uint64_t)(c3 >> BITS);
    uint64_t low = ((uint64_t)c0 & limb_mask) + (uint64_t)(c4 >> BITS) * FOLD;
    r[0] = low & limb_mask;
    r[1] = ((uint64_t)c1 & limb_mask) + (low >> BITS);
    r[2] = (uint64_t)c2 & limb_mask;
    r[3] = (uint64_t)c3 & limb_mask;
    r[4] = (uint64_t)c4 & limb_mask;
}

static inline void fe_add(fe r, const fe a, const fe b) {
    for (int i = 0; i < LIMBS; i++)
        r[i] = a[i] + b[i];
}

/* Adding 2p keeps every limb positive. */
static inline void fe_sub(fe r, const fe a, const fe b) {
    r[0] = a[0] + 2 * (limb_mask + 1 - FOLD) - b[0];
    for (int i = 1; i < LIMBS; i++)
        r[i] = a[i] + 2 * limb_mask - b[i];
}

static inline void fe_mul(fe r, const fe a, const fe b) {
    const uint64_t f1 = b[1] * FOLD, f2 = b[2] * FOLD, f3 = b[3] * FOLD, f4 = b[4] * FOLD;
    fe_carry(
        r, wide(a[0], b[0]) + wide(a[1], f4) + wide(a[2], f3) + wide(a[3], f2) + wide(a[4], f1),
        wide(a[0], b[1]) + wide(a[1], b[0]) + wide(a[2], f4) + wide(a[3], f3) + wide(a[4], f2),
        wide(a[0], b[2]) + wide(a[1], b[1]) + wide(a[2], b[0]) + wide(a[3], f4) + wide(a[4], f3),
        wide(a[0], b[3]) + wide(a[1], b[2]) + wide(a[2], b[1]) + wide(a[3], b[0]) + wide(a[4], f4),
        wide(a[0], b[4]) + wide(a[1], b[3]) + wide(a[2], b[2]) + wide(a[3], b[1]) +
            wide(a[4], b[0]));
}

static inline void fe_square(fe r, const fe a) {
    const uint64_t d0 = 2 * a[0], d1 = 2 * a[1], d2 = 2 * a[2], d3 = 2 * a[3];
    const uint64_t f3 = a[3] * FOLD, f4 = a[4] * FOLD;
    fe_carry(r, wide(a[0], a[0]) + wide(d1, f4) + wide(d2, f3),
             wide(d0, a[1]) + wide(d2, f4) + wide(a[3], f3),
             wide(d0, a[2]) + wide(a[1], a[1]) + wide(d3, f4),
             wide(d0, a[3]) + wide(d1, a[2]) + wide(a[4], f4),
             wide(d0, a[4]) + wide(d1, a[3]) + wide(a[2], a[2]));
}

static inline void fe_scale(fe r, const fe a, uint32_t factor) {
    fe_carry(r, wide(a[0], factor), wide(a[1], factor), wide(a[2], factor), wide(a[3], factor),
             wide(a[4], factor));
}

static inline void fe_from_bytes(fe r, const uint8_t bytes[32]) {
    uint64_t words[5] = {0};
    memcpy(words, bytes, 32);
    for (int i = 0; i < LIMBS; i++) {
        const uint64_t *pair = words + i * BITS / 64;
        r[i] = (uint64_t)(((uint128_t)pair[1] << 64 | pair[0]) >> i * BITS % 64) & limb_mask;
    }
}

/* For the result of a product, which is less than 2p. */
static inline void fe_to_bytes(uint8_t bytes[32], const fe a) {
    uint64_t reaches_p = FOLD;
    for (int i = 0; i < LIMBS; i++)
        reaches_p = (reaches_p + a[i]) >> BITS;
    uint64_t words[5] = {0};
    uint64_t carry = reaches_p * FOLD;
    for (int i = 0; i < LIMBS; i++) {
        carry += a[i];
        uint128_t placed = (uint128_t)(carry & limb_mask) << i * BITS % 64;
        words[i * BITS / 64] |= (uint64_t)placed;
        words[i * BITS / 64 + 1] |= (uint64_t)(placed >> 64);
        carry >>= BITS;
    }
    memcpy(bytes, words, 32);
}

#endif
