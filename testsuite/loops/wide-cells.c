/* Products that are summed into cells of two words, whose carries wait for a later pass. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-require" } */
#include "check.h"

typedef uint128_t __attribute__((may_alias, aligned(8))) cell;

ROW(added, EACH(((cell *)r)[i] += (uint128_t)a[i] * b); return 0)
ROW(subtracted, EACH(((cell *)r)[i] -= (uint128_t)a[i] * b); return 0)
ROW(pairwise, EACH(((cell *)r)[i] += (uint128_t)a[i] * m[i]); return 0)

/* A Montgomery reduction of digits of 60 bits. */
ROW(
    reduced, const uint64_t mask = (UINT64_C(1) << 60) - 1; cell *w = (cell *)r;
    for (int i = 0; i < (int)n; i++) {
        const uint64_t quotient = ((uint64_t)w[i] & mask) * b & mask;
        for (int j = 0; j < (int)n; j++)
            w[i + j] += (uint128_t)quotient * m[j];
        w[i + 1] += w[i] >> 60;
    } return 0)

int main(void) {
    CHECK_WIDE(added, NULL, 2, 0);
    CHECK_WIDE(subtracted, NULL, 2, 0);
    CHECK_WIDE(pairwise, NULL, 2, 0);
    const struct subject reduction = {"reduced", reduced, reduced_copy, NULL, 4, 0};
    for (size_t n = 0; n <= LONGEST_SHORT; n++)
        check_length(&reduction, n, 2);
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 4 } } */
