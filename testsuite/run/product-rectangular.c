/* Products of operands of different lengths, either way round. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mul2x5, product(r, a, 2, b, 5))
MARKED_AND_COPY(mul5x2, product(r, a, 5, b, 2))
MARKED_AND_COPY(mul3x8, product(r, a, 3, b, 8))
MARKED_AND_COPY(mul7x4, product(r, a, 7, b, 4))
MARKED_AND_COPY(mul16x3, product(r, a, 16, b, 3))
MARKED_AND_COPY(mul4x13, product(r, a, 4, b, 13))

int main(void) {
    CHECK(mul2x5, product_of(2, 5, 7));
    CHECK(mul5x2, product_of(5, 2, 7));
    CHECK(mul3x8, product_of(3, 8, 11));
    CHECK(mul7x4, product_of(7, 4, 11));
    CHECK(mul16x3, product_of(16, 3, 19));
    CHECK(mul4x13, product_of(4, 13, 17));
    return 0;
}

/* { dg-final { scan-rewritten 6 mulx } } */
