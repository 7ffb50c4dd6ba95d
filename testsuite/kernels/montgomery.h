/* The Montgomery product, one row of the reduction after each row of the product. */
#ifndef KERNELS_MONTGOMERY_H
#define KERNELS_MONTGOMERY_H

#include "words.h"

/* r[0..n) = t[0..n] - p; returns 1 if that is negative, otherwise 0. */
static inline uint64_t subtract_modulus(uint64_t *r, const uint64_t *t, const uint64_t *p, int n) {
    uint64_t borrow = 0;
    for (int i = 0; i < n; i++)
        r[i] = subtract_borrow(t[i], p[i], &borrow);
    subtract_borrow(t[n], 0, &borrow);
    return borrow;
}

/* r[0..n) = t[0..n] - p if that is not negative, otherwise t; without a branch. */
static inline void subtract_if_not_below(uint64_t *r, const uint64_t *t, const uint64_t *p, int n) {
    uint64_t difference[MAX_LIMBS];
    uint64_t below = -subtract_modulus(difference, t, p, n);
    for (int i = 0; i < n; i++)
        r[i] = (t[i] & below) | (difference[i] & ~below);
}

/* t[0..n] = a * b / 2^(64n) modulo p, below 2p if a or b is below p. */
static inline void montgomery_unreduced(uint64_t *t, const uint64_t *a, const uint64_t *b,
                                        const uint64_t *p, uint64_t inverse, int n) {
    clear_limbs(t, n + 1);
    for (int i = 0; i < n; i++) {
        uint64_t top = add_row(t, a, n, b[i]);
        t[n] = add_carry(t[n], 0, &top);

        uint64_t quotient = t[0] * inverse;
        uint64_t carry = 0;
        multiply_add(quotient, p[0], t[0], &carry);
        for (int j = 1; j < n; j++)
            t[j - 1] = multiply_add(quotient, p[j], t[j], &carry);
        t[n - 1] = add_carry(t[n], 0, &carry);
        t[n] = top + carry;
    }
}

/* r = a * b / 2^(64n) mod p, for a and b below the odd p; inverse is -1/p mod 2^64. */
static inline void montgomery(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                              uint64_t inverse, int n) {
    uint64_t t[MAX_LIMBS + 1];
    montgomery_unreduced(t, a, b, p, inverse, n);
    subtract_if_not_below(r, t, p, n);
}

#endif
