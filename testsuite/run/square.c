/* Squares that double their cross products by shifting. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(sqr3, (void)b, square(r, a, 3))
MARKED_AND_COPY(sqr4, (void)b, square(r, a, 4))
MARKED_AND_COPY(sqr5, (void)b, square(r, a, 5))
MARKED_AND_COPY(sqr6, (void)b, square(r, a, 6))
MARKED_AND_COPY(sqr8, (void)b, square(r, a, 8))

int main(void) {
    CHECK(sqr3, square_of(3));
    CHECK(sqr4, square_of(4));
    CHECK(sqr5, square_of(5));
    CHECK(sqr6, square_of(6));
    CHECK(sqr8, square_of(8));
    return 0;
}

/* { dg-final { scan-rewritten 5 mulx } } */
