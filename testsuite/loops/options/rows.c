/* The three plain rows, a fused row and a Comba column, under each set of options. */
/* { dg-do run } */
#include "../check.h"

ROW(mul, return mul_1(r, a, n, b))
ROW(addmul, return addmul_1(r, a, n, b))
ROW(compare, return addmul_1_compare(r, a, n, b))
ROW(submul, return submul_1(r, a, n, b))
ROW(fused, if (n) fused_row(r, a, m, n, b, ~b); return 0)
ROW(columns, product_by_columns(r, a, m, n & 127); return 0)

int main(void) {
    CHECK_ROW(mul, gmp_mul_1);
    CHECK_ROW(addmul, gmp_addmul_1);
    CHECK_ROW(compare, gmp_addmul_1);
    CHECK_ROW(submul, gmp_submul_1);
    CHECK_WIDE(fused, NULL, 1, 1);
    CHECK_WIDE(columns, NULL, 2, 0);
    return 0;
}

/* { dg-final { scan-rewritten 6 "dualcarry loop" } } */
