/* The smallest product, which may do with one carry chain. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mul2x2, product(r, a, 2, b, 2))

int main(void) {
    CHECK(mul2x2, product_of(2, 2, 4));
    return 0;
}

/* { dg-final { scan-rewritten 1 mul } } */
