/* Arithmetic modulo p = 2^255 - 19. Any four limbs are a valid element, so only fe_to_bytes reduces
 * fully. A result may be the same array as an operand. */
#ifndef FIELD_H
#define FIELD_H

#include <assert.h>
#include <string.h>

#include "limbs.h"

enum {
    LIMBS = 4,
    FOLD = 38 /* 2^256 modulo p */
};

typedef uint64_t fe[LIMBS];

/* r = low + top * 2^256, for a top below 2^32. */
static inline void fe_fold(fe r, const fe low, uint64_t top) {
    uint64_t carry = limbs_add(r, low, (fe){top * FOLD}, LIMBS);
    /* A sum that wrapped is tiny, so the second fold cannot carry. */
    assert(r[0] + carry * FOLD >= r[0]);
    r[0] += -carry & FOLD;
}

static inline void fe_add(fe r, const fe a, const fe b) {
    fe sum;
    uint64_t carry = limbs_add(sum, a, b, LIMBS);
    fe_fold(r, sum, carry);
}

static inline void fe_sub(fe r, const fe a, const fe b) {
    fe difference;
    uint64_t borrow = limbs_sub(difference, a, b, LIMBS);
    borrow = limbs_sub(r, difference, (fe){-borrow & FOLD}, LIMBS);
    /* A difference that wrapped is huge, so the second fold cannot borrow. */
    assert(r[0] >= borrow * FOLD);
    r[0] -= -borrow & FOLD;
}

static inline void fe_mul(fe r, const fe a, const fe b) {
    uint64_t product[2 * LIMBS] = {0};
    for (int i = 0; i < LIMBS; i++)
        product[LIMBS + i] = limbs_addmul(product + i, a, b[i], LIMBS);
    uint64_t top = limbs_addmul(product, product + LIMBS, FOLD, LIMBS);
    fe_fold(r, product, top);
}

/* The plugin sees that a[i] * a[j] comes twice, and multiplies once. */
static inline void fe_square(fe r, const fe a) {
    fe_mul(r, a, a);
}

static inline void fe_scale(fe r, const fe a, uint32_t factor) {
    fe low = {0};
    uint64_t top = limbs_addmul(low, a, factor, LIMBS);
    fe_fold(r, low, top);
}

/* X25519 ignores bit 255. Both conversions rely on x86-64 being little-endian. */
static inline void fe_from_bytes(fe r, const uint8_t bytes[32]) {
    memcpy(r, bytes, 32);
    r[3] &= INT64_MAX;
}

static inline void fe_to_bytes(uint8_t bytes[32], const fe a) {
    const fe p = {-19, -1, -1, INT64_MAX};
    fe value = {a[0], a[1], a[2], a[3]};
    /* 2^256 is less than 3p, so p must be taken away twice at most. */
    for (int round = 0; round < 2; round++) {
        fe less;
        uint64_t keep = -limbs_sub(less, value, p, LIMBS);
        for (int i = 0; i < LIMBS; i++)
            value[i] = (value[i] & keep) | (less[i] & ~keep);
    }
    memcpy(bytes, value, 32);
}

#endif
