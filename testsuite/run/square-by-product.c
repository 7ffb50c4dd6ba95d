/* A general product whose two operands are the same array. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(sqr4, (void)b, product(r, a, 4, a, 4))

int main(void) {
    CHECK(sqr4, square_of(4));
    return 0;
}

/* { dg-final { scan-rewritten 1 mulx } } */
