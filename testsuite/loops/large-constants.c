/* A nest of constant length that is too large to write out keeps its loops, and so do its rows. */
/* { dg-do run } */
#include "check.h"

enum {
    LIMBS = 48
};

#define FIXED(...) \
    if (n < LIMBS) \
        return 0;  \
    __VA_ARGS__

ROW(rows, FIXED(product_by_rows(r, a, m, LIMBS); return 0))
ROW(columns, FIXED(product_by_columns(r, a, m, LIMBS); return 0))
ROW(reduction, FIXED(return reduce_by_rows(r, m, LIMBS, b)))

/* Only the rows are of constant length. */
ROW(some_rows,
    FIXED(for (size_t i = 0; i < n; i++) r[LIMBS + i] = addmul_1(r + i, a, LIMBS, m[i]); return 0))

int main(void) {
    CHECK_WIDE(rows, NULL, 2, 0);
    CHECK_WIDE(columns, NULL, 2, 0);
    CHECK_WIDE(reduction, NULL, 2, 0);
    CHECK_WIDE(some_rows, NULL, 2, 0);
    return 0;
}

/* { dg-final { rewritten rows columns reduction some_rows } } */
/* { dg-final { scan-assembler-times "# dualcarry loop" 5 } } */
/* Written out, each of the four would have 2,304. A joined block has about 150. */
/* { dg-final { scan-assembler-at-most "mulx" 600 } } */
