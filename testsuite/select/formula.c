/* A forced-inline multiply that gains less than a call costs is rewritten inside its formula.
 * On this model the gain is small with every GCC. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-auto -fchecking=2" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-cpu=znver5" } */
#include "../kernels/product.h"
#include "../run/check.h"

static inline __attribute__((always_inline)) void fe_mul(uint64_t *r, const uint64_t *a,
                                                         const uint64_t *b) {
    low_half(r, a, b, 4);
}

#define FORMULA(multiply)        \
    uint64_t x[4], y[4];         \
    multiply(x, a, b);           \
    multiply(y, x, b);           \
    for (int i = 0; i < 4; i++)  \
        x[i] += y[i];            \
    multiply(y, x, a);           \
    for (int i = 0; i < 40; i++) \
        multiply(x, x, y);       \
    memcpy(y, a, sizeof y);      \
    multiply(r, x, y)

void formula(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    FORMULA(fe_mul);
}

NO_DUALCARRY __attribute__((noipa)) void plain(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    low_half(r, a, b, 4);
}

void formula_copy(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    FORMULA(plain);
}

int main(void) {
    CHECK_AGAINST_COPY(formula);
    return 0;
}

/* { dg-final { scan-rewritten 1 mulx } } */
/* { dg-final { scan-assembler-not {call\t(fe_mul|low_half)} } } */
/* { dg-final { compiles-the-same-again } } */
