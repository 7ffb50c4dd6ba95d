/* Reductions on signed 32-bit pieces become a few chains on whole words, alone and in a formula. */
/* { dg-do run } */
#include "../kernels/pieces.h"
#include "../kernels/product.h"
#include "check.h"

static inline void multiply(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t wide[8];
    product(wide, a, 4, b, 4);
    reduce_p256(r, wide);
}

static inline void multiply_twice(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[4];
    multiply(t, a, b);
    multiply(r, t, a + 4);
}

static inline void fold(uint64_t *r, const uint64_t *a) {
    uint64_t t[7];
    fold_p384(t, a);
    copy_limbs(r, t, 7);
}

MARKED_AND_COPY(reduction, (void)b; reduce_p256(r, a))
MARKED_AND_COPY(folding, (void)b; fold(r, a))
MARKED_AND_COPY(multiplication, multiply(r, a, b))
MARKED_AND_COPY(formula, multiply_twice(r, a, b))

int main(void) {
    CHECK_AGAINST_COPY(reduction);
    CHECK_AGAINST_COPY(folding);
    CHECK(multiplication, congruent_modulo(p256, 4, 64, 64));
    CHECK_AGAINST_COPY(formula);
    return 0;
}

/* { dg-final { rewritten reduction folding multiplication formula } } */
/* { dg-final { scan-rewritten 4 adc } } */
