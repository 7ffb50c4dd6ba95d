/* Functions to export: with and without spills, constants, a global and stack arguments. */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"

extern uint64_t modulus[4];

DUALCARRY void p256_mul(uint64_t r[4], const uint64_t a[4], const uint64_t b[4]) {
    montgomery(r, a, b, p256, p256_inverse, 4);
}

DUALCARRY void spilling(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 12, b, 12);
}

DUALCARRY void by_global(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, modulus, generic4_inverse, 4);
}

DUALCARRY void by_value(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t b0,
                        uint64_t b1, uint64_t b2, uint64_t b3, uint64_t *restrict r) {
    const uint64_t a[4] = {a0, a1, a2, a3};
    const uint64_t b[4] = {b0, b1, b2, b3};
    product(r, a, 4, b, 4);
}

/* The closing subtraction is a branch. */
DUALCARRY void branching(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[5], difference[4];
    montgomery_unreduced(t, a, b, p256, p256_inverse, 4);
    if (!subtract_modulus(difference, t, p256, 4))
        copy_limbs(t, difference, 4);
    copy_limbs(r, t, 4);
}

/* Its one caller passes a small factor, which the export must not rely on. */
DUALCARRY static void scale(uint64_t *r, const uint64_t *a, uint64_t factor) {
    product(r, a, 8, &factor, 1);
}

void scale_by_byte(uint64_t *r, const uint64_t *a, uint8_t factor) {
    scale(r, a, factor);
}
