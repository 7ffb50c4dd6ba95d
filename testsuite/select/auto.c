/* auto finds multiplies through their helpers, and where GCC has inlined them. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-auto -fchecking=2" } */
#include "../run/check.h"
#include "library.h"

NO_DUALCARRY static void reference(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t x[8], y[8];
    mpn_mul_n(x, a, b, 4);
    mpn_mul_n(y, x + 2, b, 4);
    mpn_add_n(x, x + 4, y + 3, 4);
    mpn_mul_n(y, x, a, 4);
    mpn_mul_n(r, y + 1, x + 3, 4);
}

int main(void) {
    CHECK_AGAINST_GMP(fe_mul, montgomery_modulo(generic3, 3));
    CHECK_AGAINST_GMP(fe_sqr, square_of(4));
    compare_with_copy("formula", formula, reference);
    return 0;
}

/* { dg-final { rewritten fe_mul fe_sqr formula } } */
