/* Products whose window of columns outgrows the registers. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mul9x9, product(r, a, 9, b, 9))
MARKED_AND_COPY(mul12x12, product(r, a, 12, b, 12))

int main(void) {
    CHECK(mul9x9, product_of(9, 9, 18));
    CHECK(mul12x12, product_of(12, 12, 24));
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
