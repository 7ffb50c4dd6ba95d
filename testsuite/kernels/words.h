/* Word arithmetic with carries, in the most common spelling: a 128-bit accumulator. */
#ifndef KERNELS_WORDS_H
#define KERNELS_WORDS_H

#include <stdint.h>

__extension__ typedef unsigned __int128 uint128_t;

#ifndef MAX_LIMBS
#define MAX_LIMBS 16
#endif

/* Returns the low word of a*b + c + *carry and leaves the high word in *carry. */
static inline uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry) {
    uint128_t sum = (uint128_t)a * b + c + *carry;
    *carry = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
}

static inline uint64_t add_carry(uint64_t a, uint64_t b, uint64_t *carry) {
    uint128_t sum = (uint128_t)a + b + *carry;
    *carry = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
}

/* *borrow is 0 or 1. */
static inline uint64_t subtract_borrow(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint128_t difference = (uint128_t)a - b - *borrow;
    *borrow = (uint64_t)(difference >> 64) & 1;
    return (uint64_t)difference;
}

static inline void copy_limbs(uint64_t *r, const uint64_t *a, int n) {
    for (int i = 0; i < n; i++)
        r[i] = a[i];
}

static inline void clear_limbs(uint64_t *r, int n) {
    for (int i = 0; i < n; i++)
        r[i] = 0;
}

/* t[0..n) += a[0..n) * b; returns the word carried out. */
static inline uint64_t add_row(uint64_t *t, const uint64_t *a, int n, uint64_t b) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        t[i] = multiply_add(a[i], b, t[i], &carry);
    return carry;
}

#endif
