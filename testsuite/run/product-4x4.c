/* A 4x4 product through a local array, so that the result may overlap the operands. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mul4x4, product(r, a, 4, b, 4))

int main(void) {
    CHECK(mul4x4, product_of(4, 4, 8));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
