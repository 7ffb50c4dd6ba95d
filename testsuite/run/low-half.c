/* Low halves, whose top column needs no high words and drops its carries. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(low4, low_half(r, a, b, 4))
MARKED_AND_COPY(low6, low_half(r, a, b, 6))
MARKED_AND_COPY(low8, low_half(r, a, b, 8))

int main(void) {
    CHECK(low4, product_of(4, 4, 4));
    CHECK(low6, product_of(6, 6, 6));
    CHECK(low8, product_of(8, 8, 8));
    return 0;
}

/* { dg-final { scan-rewritten 3 mulx } } */
