/* Products whose window of columns fits the registers. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mul3x3, product(r, a, 3, b, 3))
MARKED_AND_COPY(mul5x5, product(r, a, 5, b, 5))
MARKED_AND_COPY(mul6x6, product(r, a, 6, b, 6))
MARKED_AND_COPY(mul7x7, product(r, a, 7, b, 7))
MARKED_AND_COPY(mul8x8, product(r, a, 8, b, 8))

int main(void) {
    CHECK(mul3x3, product_of(3, 3, 6));
    CHECK(mul5x5, product_of(5, 5, 10));
    CHECK(mul6x6, product_of(6, 6, 12));
    CHECK(mul7x7, product_of(7, 7, 14));
    CHECK(mul8x8, product_of(8, 8, 16));
    return 0;
}

/* { dg-final { scan-rewritten 5 adox } } */
