/* Arithmetic on n limbs modulo an odd p, without branches. Operands and results are below p, and a
 * result may be stored over an operand. */
#ifndef KERNELS_OPERATIONS_FIELD_H
#define KERNELS_OPERATIONS_FIELD_H

#include "../montgomery.h"
#include "../product.h"

/* r = a + b; returns the carry. */
static inline uint64_t add_limbs(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        r[i] = add_carry(a[i], b[i], &carry);
    return carry;
}

/* r = a - b; returns the borrow. */
static inline uint64_t subtract_limbs(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t borrow = 0;
    for (int i = 0; i < n; i++)
        r[i] = subtract_borrow(a[i], b[i], &borrow);
    return borrow;
}

/* r = a + (b & mask); returns the carry. */
static inline uint64_t add_masked(uint64_t *r, const uint64_t *a, const uint64_t *b, uint64_t mask,
                                  int n) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        r[i] = add_carry(a[i], b[i] & mask, &carry);
    return carry;
}

/* r = a if the mask is all ones, and b if it is zero. */
static inline void select_limbs(uint64_t *r, uint64_t mask, const uint64_t *a, const uint64_t *b,
                                int n) {
    for (int i = 0; i < n; i++)
        r[i] = (a[i] & mask) | (b[i] & ~mask);
}

/* All ones if a is zero, otherwise zero. */
static inline uint64_t zero_mask(const uint64_t *a, int n) {
    uint64_t bits = 0;
    for (int i = 0; i < n; i++)
        bits |= a[i];
    return -(uint64_t)(bits == 0);
}

static inline void modular_add(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                               int n) {
    uint64_t sum[MAX_LIMBS + 1];
    sum[n] = add_limbs(sum, a, b, n);
    subtract_if_not_below(r, sum, p, n);
}

static inline void modular_subtract(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                    const uint64_t *p, int n) {
    uint64_t difference[MAX_LIMBS];
    uint64_t borrow = subtract_limbs(difference, a, b, n);
    add_masked(r, difference, p, -borrow, n);
}

static inline void modular_halve(uint64_t *r, const uint64_t *a, const uint64_t *p, int n) {
    uint64_t even[MAX_LIMBS + 1];
    even[n] = add_masked(even, a, p, -(a[0] & 1), n);
    for (int i = 0; i < n; i++)
        r[i] = even[i] >> 1 | even[i + 1] << 63;
}

/* r = wide[0..2n) / 2^(64n) mod p, for a value below p * 2^(64n). */
static inline void montgomery_reduce(uint64_t *r, const uint64_t *wide, const uint64_t *p,
                                     uint64_t inverse, int n) {
    uint64_t t[2 * MAX_LIMBS + 1];
    copy_limbs(t, wide, 2 * n);
    uint64_t top = 0;
    for (int i = 0; i < n; i++) {
        uint64_t carry = add_row(t + i, p, n, t[i] * inverse);
        t[n + i] = add_carry(t[n + i], carry, &top);
    }
    t[2 * n] = top;
    subtract_if_not_below(r, t + n, p, n);
}

static inline void montgomery_square(uint64_t *r, const uint64_t *a, const uint64_t *p,
                                     uint64_t inverse, int n) {
    uint64_t wide[2 * MAX_LIMBS];
    square(wide, a, n);
    montgomery_reduce(r, wide, p, inverse, n);
}

#endif
