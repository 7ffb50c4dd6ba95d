/* Products, squares and Montgomery reductions, separate and interleaved. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "check.h"

ROW(schoolbook, product_by_rows(r, a, m, n); return 0)
ROW(square, square_by_rows(r, a, n); return 0)
ROW(reduction, return reduce_by_rows(r, m, n, b))
ROW(fused, EACH(fused_row(r, a, m, n, a[i], b)); return 0)

/* Each row's carry takes the place of the limb that the row has cleared. */
ROW(deferred_carries, EACH(r[i] = addmul_1(r + i, m, n, r[i] * b)); return 0)

/* Two rows in a trip, of which the second shifts the sum down. */
ROW(
    interleaved, for (size_t i = 0; i < n; i++) {
        uint64_t top = 0;
        uint64_t carry = addmul_1(r, a, n, a[i]);
        r[n] = add_carry(r[n], carry, &top);
        uint64_t quotient = r[0] * b;
        carry = 0;
        multiply_add(m[0], quotient, r[0], &carry);
        for (size_t j = 1; j < n; j++)
            r[j - 1] = multiply_add(m[j], quotient, r[j], &carry);
        uint64_t bit = 0;
        r[n - 1] = add_carry(r[n], carry, &bit);
        r[n] = top + bit;
    } return 0)

int main(void) {
    CHECK_NEST(schoolbook, gmp_product);
    CHECK_NEST(square, gmp_square);
    CHECK_NEST(reduction, NULL);
    CHECK_NEST(fused, NULL);
    CHECK_NEST(deferred_carries, NULL);
    CHECK_NEST(interleaved, NULL);
    return 0;
}

/* { dg-final { scan-file-times "*.nest*.cut" {block with \d+n} 6 } } */
/* { dg-final { scan-file "*.square.nest*.cut" {block with 0 tiles} } } */
/* { dg-final { scan-rewritten 19 {^# dualcarry\n.*mulx} } } */
