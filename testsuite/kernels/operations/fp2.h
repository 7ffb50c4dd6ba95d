/* Six-limb arithmetic with the modulus as an argument, and the field of BLS12-381 with i^2 = -1 on
 * top of it, by the formulas that blst's assembly uses. The real part comes first. */
#ifndef KERNELS_OPERATIONS_FP2_H
#define KERNELS_OPERATIONS_FP2_H

#include "field.h"

static inline void mod384_add(uint64_t *r, const uint64_t *a, const uint64_t *b,
                              const uint64_t *p) {
    modular_add(r, a, b, p, 6);
}

static inline void mod384_sub(uint64_t *r, const uint64_t *a, const uint64_t *b,
                              const uint64_t *p) {
    modular_subtract(r, a, b, p, 6);
}

static inline void mod384_mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                              uint64_t inverse) {
    montgomery(r, a, b, p, inverse, 6);
}

static inline void mod384_mul_wide(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product_direct(r, a, 6, b, 6);
}

/* On twelve limbs, modulo p * 2^384. */
static inline void mod384_sub_wide(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                   const uint64_t *p) {
    uint64_t borrow = subtract_limbs(r, a, b, 12);
    add_masked(r + 6, r + 6, p, -borrow, 6);
}

static inline void mod384_reduce(uint64_t *r, const uint64_t *wide, const uint64_t *p,
                                 uint64_t inverse) {
    montgomery_reduce(r, wide, p, inverse, 6);
}

/* Karatsuba's three products, with only two reductions. */
static inline void fp2_mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                           uint64_t inverse) {
    uint64_t reals[12];
    uint64_t imaginaries[12];
    uint64_t cross[12];
    uint64_t a_sum[6];
    uint64_t b_sum[6];

    mod384_mul_wide(reals, a, b);
    mod384_mul_wide(imaginaries, a + 6, b + 6);
    mod384_add(a_sum, a, a + 6, p);
    mod384_add(b_sum, b, b + 6, p);
    mod384_mul_wide(cross, a_sum, b_sum);

    mod384_sub_wide(cross, cross, reals, p);
    mod384_sub_wide(cross, cross, imaginaries, p);
    mod384_sub_wide(reals, reals, imaginaries, p);
    mod384_reduce(r, reals, p, inverse);
    mod384_reduce(r + 6, cross, p, inverse);
}

static inline void fp2_sqr(uint64_t *r, const uint64_t *a, const uint64_t *p, uint64_t inverse) {
    uint64_t sum[6];
    uint64_t difference[6];
    uint64_t cross[6];

    mod384_add(sum, a, a + 6, p);
    mod384_sub(difference, a, a + 6, p);
    mod384_mul(cross, a, a + 6, p, inverse);
    mod384_add(r + 6, cross, cross, p);
    mod384_mul(r, sum, difference, p, inverse);
}

#endif
