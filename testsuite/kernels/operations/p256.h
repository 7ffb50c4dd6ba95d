/* The P-256 curve, with the formulas and special cases that OpenSSL's assembly has. A point is its
 * Jacobian x, y and z in Montgomery form, four limbs each; z is zero at infinity. */
#ifndef KERNELS_OPERATIONS_P256_H
#define KERNELS_OPERATIONS_P256_H

#include "../moduli.h"
#include "field.h"

/* 2^256 mod p */
static const uint64_t p256_one[4] = {0x0000000000000001, 0xffffffff00000000, 0xffffffffffffffff,
                                     0x00000000fffffffe};

static inline void p256_add(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    modular_add(r, a, b, p256, 4);
}

static inline void p256_sub(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    modular_subtract(r, a, b, p256, 4);
}

static inline void p256_halve(uint64_t *r, const uint64_t *a) {
    modular_halve(r, a, p256, 4);
}

static inline void p256_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, p256, p256_inverse, 4);
}

static inline void p256_sqr(uint64_t *r, const uint64_t *a) {
    montgomery_square(r, a, p256, p256_inverse, 4);
}

/* 4 products and 4 squares. */
static inline void p256_point_double(uint64_t *r, const uint64_t *a) {
    const uint64_t *x = a;
    const uint64_t *y = a + 4;
    const uint64_t *z = a + 8;
    uint64_t s[4];
    uint64_t zz[4];
    uint64_t slope[4];
    uint64_t y4[4];
    uint64_t t[4];

    p256_add(s, y, y);
    p256_sqr(zz, z);
    p256_sqr(s, s);
    p256_mul(t, y, z);
    p256_add(r + 8, t, t);

    p256_add(slope, x, zz);
    p256_sub(t, x, zz);
    p256_sqr(y4, s);
    p256_halve(y4, y4); /* 8 y^4 */
    p256_mul(slope, slope, t);
    p256_add(t, slope, slope);
    p256_add(slope, slope, t); /* 3 (x^2 - z^4) */
    p256_mul(s, s, x);         /* 4 x y^2 */

    p256_add(t, s, s);
    p256_sqr(zz, slope);
    p256_sub(r, zz, t);
    p256_sub(s, s, r);
    p256_mul(s, s, slope);
    p256_sub(r + 4, s, y4);
}

/* The x and y of a sum, from the first point (u, s) and the step (run, rise) to the second, all
 * over a common denominator. 4 products and 2 squares. */
static inline void p256_chord(uint64_t *x, uint64_t *y, const uint64_t *u, const uint64_t *s,
                              const uint64_t *run, const uint64_t *rise) {
    uint64_t run2[4];
    uint64_t run3[4];
    uint64_t v[4];
    uint64_t t[4];

    p256_sqr(x, rise);
    p256_sqr(run2, run);
    p256_mul(run3, run2, run);
    p256_mul(v, u, run2);
    p256_add(t, v, v);
    p256_sub(x, x, t);
    p256_sub(x, x, run3);

    p256_sub(y, v, x);
    p256_mul(t, s, run3);
    p256_mul(y, y, rise);
    p256_sub(y, y, t);
}

/* 12 products and 4 squares. Equal points take a branch; infinity does not. */
static inline void p256_point_add(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t a_is_infinite = zero_mask(a + 8, 4);
    uint64_t b_is_infinite = zero_mask(b + 8, 4);
    uint64_t a_zz[4];
    uint64_t b_zz[4];
    uint64_t u[4];
    uint64_t s[4];
    uint64_t run[4];
    uint64_t rise[4];
    uint64_t sum[12];

    p256_sqr(b_zz, b + 8);
    p256_sqr(a_zz, a + 8);
    p256_mul(s, b_zz, b + 8);
    p256_mul(rise, a_zz, a + 8);
    p256_mul(s, s, a + 4);
    p256_mul(rise, rise, b + 4);
    p256_sub(rise, rise, s);
    p256_mul(u, a, b_zz);
    p256_mul(run, b, a_zz);
    p256_sub(run, run, u);

    if (zero_mask(run, 4) & zero_mask(rise, 4) & ~a_is_infinite & ~b_is_infinite) {
        p256_point_double(r, a);
        return;
    }

    p256_mul(sum + 8, run, a + 8);
    p256_mul(sum + 8, sum + 8, b + 8);
    p256_chord(sum, sum + 4, u, s, run, rise);
    select_limbs(sum, a_is_infinite, b, sum, 12);
    select_limbs(r, b_is_infinite, a, sum, 12);
}

/* b is affine, with (0, 0) for infinity, and must differ from a. 8 products and 3 squares. */
static inline void p256_point_mixed(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t a_is_infinite = zero_mask(a + 8, 4);
    uint64_t b_is_infinite = zero_mask(b, 8);
    uint64_t zz[4];
    uint64_t run[4];
    uint64_t rise[4];
    uint64_t sum[12];

    p256_sqr(zz, a + 8);
    p256_mul(run, b, zz);
    p256_sub(run, run, a);
    p256_mul(rise, zz, a + 8);
    p256_mul(sum + 8, run, a + 8);
    p256_mul(rise, rise, b + 4);
    p256_sub(rise, rise, a + 4);

    p256_chord(sum, sum + 4, a, a + 4, run, rise);
    select_limbs(sum, a_is_infinite, b, sum, 8);
    select_limbs(sum + 8, a_is_infinite, p256_one, sum + 8, 4);
    select_limbs(r, b_is_infinite, a, sum, 12);
}

#endif
