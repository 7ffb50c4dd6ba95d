/* Rows that the source unrolls, and rows within products, squares and reductions. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "check.h"

#define STEP(at) r[at] = multiply_add(a[at], b, r[at], &carry)
#define FOUR(at) STEP(at), STEP((at) + 1), STEP((at) + 2), STEP((at) + 3)

ROW(by_fours, uint64_t carry = 0; for (; n & ~(size_t)3; n -= 4, r += 4, a += 4) FOUR(0);
    for (; n; n--, r++, a++) STEP(0); return carry)

ROW(by_eights, uint64_t carry = 0; unsigned i = 0;
    for (; i + 8 <= (unsigned)n; i += 8) FOUR(i), FOUR(i + 4); for (; i < (unsigned)n; i++) STEP(i);
    return carry)

ROW(remainder_first, uint64_t carry = 0; int i = 0; for (; i < (int)n % 4; i++) STEP(i);
    for (; i < (int)n; i += 4) FOUR(i); return carry)

/* With r a word above a, this differs from a plain row. */
ROW(
    loads_first, uint64_t carry = 0; for (size_t i = 0; i + 1 < n; i += 2) {
        uint64_t low = multiply_add(a[i], b, r[i], &carry);
        r[i + 1] = multiply_add(a[i + 1], b, r[i + 1], &carry);
        r[i] = low;
    } return carry)

ROW(schoolbook, product_by_rows(r, a, m, n); return 0)
ROW(comba, product_by_columns(r, a, m, n); return 0)
ROW(square, square_by_rows(r, a, n); return 0)
ROW(reduction, return reduce_by_rows(r, m, n, b))

ROW(
    reloaded_factor, for (unsigned i = 0; i < (unsigned)n; i++) {
        uint64_t carry = 0;
        for (unsigned j = 0; j < (unsigned)n; j++)
            r[i + j] = multiply_add(a[j], m[i], r[i + j], &carry);
        r[i + n] = carry;
    } return 0)

/* Nothing else takes this array's address. */
ROW(local_array, uint64_t t[LONG], carry = 0; for (size_t i = 0; i < n; i++) t[i] = m[i];
    for (size_t i = 0; i < n; i++) t[i] = multiply_add(a[i], b, t[i], &carry);
    for (size_t i = 0; i < n; i++) r[i] ^= t[i]; return carry)

ROW(too_long_to_unroll, return n < 300 ? 0 : addmul_1(r, a, 300, b))

int main(void) {
    CHECK_ROW(by_fours, gmp_addmul_1);
    CHECK_ROW(by_eights, gmp_addmul_1);
    CHECK_ROW(remainder_first, gmp_addmul_1);
    CHECK_ROW(loads_first, NULL);
    CHECK_WIDE(schoolbook, gmp_product, 2, 0);
    CHECK_WIDE(comba, gmp_product, 2, 0);
    CHECK_WIDE(square, gmp_square, 2, 0);
    CHECK_WIDE(reduction, NULL, 2, 0);
    CHECK_WIDE(reloaded_factor, NULL, 2, 0);
    CHECK_ROW(local_array, NULL);
    CHECK_ROW(too_long_to_unroll, NULL);
    return 0;
}

/* { dg-final { scan-file-times "*.loop?.listing" {# (add)?mul row} 14 } } */
/* { dg-final { scan-file "*.comba.loop1.listing" {^# sum of products\n[^\n]*\nblock0} } } */
/* { dg-final { scan-rewritten 16 "dualcarry loop" } } */
