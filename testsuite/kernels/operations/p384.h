/* Doubling on the P-384 curve, by the formula that s2n-bignum uses. A point is its Jacobian x, y
 * and z in Montgomery form, six limbs each. */
#ifndef KERNELS_OPERATIONS_P384_H
#define KERNELS_OPERATIONS_P384_H

#include "../moduli.h"
#include "field.h"

/* 2^384 - p */
static const uint64_t p384_complement[6] = {0xffffffff00000001, 0x00000000ffffffff, 1, 0, 0, 0};

static inline void p384_add(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    modular_add(r, a, b, p384, 6);
}

/* The result may be p or more, which one factor of a product can afford. */
static inline void p384_add_loosely(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t sum[6];
    uint64_t carry = add_limbs(sum, a, b, 6);
    add_masked(r, sum, p384_complement, -carry, 6);
}

static inline void p384_sub(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    modular_subtract(r, a, b, p384, 6);
}

static inline void p384_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, p384, p384_inverse, 6);
}

static inline void p384_sqr(uint64_t *r, const uint64_t *a) {
    montgomery_square(r, a, p384, p384_inverse, 6);
}

/* r = j a - k b, for small j and k. */
static inline void p384_combine(uint64_t *r, uint64_t j, const uint64_t *a, uint64_t k,
                                const uint64_t *b) {
    uint64_t minus_b[6];
    uint64_t t[6] = {0};
    subtract_limbs(minus_b, p384, b, 6);
    uint64_t top = add_row(t, minus_b, 6, k);
    top += add_row(t, a, 6, j);
    /* The quotient by p is top + 1 if this carries, and otherwise top. */
    uint64_t carry = add_row(t, p384_complement, 6, top + 1);
    add_masked(r, t, p384, carry - 1, 6);
}

/* 3 products and 5 squares. */
static inline void p384_point_double(uint64_t *r, const uint64_t *a) {
    const uint64_t *x = a;
    const uint64_t *y = a + 6;
    const uint64_t *z = a + 12;
    uint64_t zz[6];
    uint64_t yy[6];
    uint64_t m[6];
    uint64_t mm[6];
    uint64_t xyy[6];
    uint64_t d[6];
    uint64_t s[6];
    uint64_t t[6];

    p384_sqr(zz, z);
    p384_sqr(yy, y);
    p384_add_loosely(s, x, zz);
    p384_sub(t, x, zz);
    p384_mul(m, s, t); /* x^2 - z^4 */

    p384_add(s, y, z);
    p384_sqr(mm, m);
    p384_mul(xyy, x, yy);
    p384_sqr(s, s);
    p384_combine(d, 12, xyy, 9, mm);
    p384_sub(s, s, zz);
    p384_sqr(t, yy);

    p384_sub(r + 12, s, yy); /* 2 y z */
    p384_mul(m, d, m);
    p384_combine(r, 4, xyy, 1, d);
    p384_combine(r + 6, 3, m, 8, t);
}

#endif
