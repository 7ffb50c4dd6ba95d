/* These checks leave blocks that have never had a successor. */
/* { dg-additional-options "-fsanitize=undefined -fsanitize-undefined-trap-on-error" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet" } */
#include <dualcarry.h>

#include "../kernels/rows.h"

DUALCARRY void mul(uint64_t *r, const uint64_t *a, int n) {
    product_by_rows(r, a, a + n, n);
}

/* { dg-final { scan-assembler "ud2" } } */
