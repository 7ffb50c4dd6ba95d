/* Checks the exports of functions.c against GMP, and unwinds from each of their instructions. */
#define _GNU_SOURCE
#include "../kernels/moduli.h"
#include "../run/unwind-step.h"

/* The scenario includes the exported headers too, which must agree. */
kernel p256_mul, spilling, by_global, branching;
void by_value(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t b0, uint64_t b1,
              uint64_t b2, uint64_t b3, uint64_t *r);
void scale(uint64_t *r, const uint64_t *a, uint64_t factor);

uint64_t modulus[4];

static void spread(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    by_value(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], r);
}

static void scale_by_word(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    scale(r, a, b[0]);
}

int main(void) {
    copy_limbs(modulus, generic4, 4);
    CHECK_AGAINST_GMP(p256_mul, montgomery_modulo(p256, 4));
    CHECK_AGAINST_GMP(branching, montgomery_modulo(p256, 4));
    CHECK_AGAINST_GMP(spilling, product_of(12, 12, 24));
    CHECK_AGAINST_GMP(by_global, montgomery_modulo(generic4, 4));
    CHECK_AGAINST_GMP(spread, product_of(4, 4, 8));
    CHECK_AGAINST_GMP(scale_by_word, product_of(8, 1, 9));
    step_through(p256_mul, p256_mul, unwind);
    step_through(spilling, spilling, unwind);
    return 0;
}
