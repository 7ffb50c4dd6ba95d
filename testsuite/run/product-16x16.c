/* The largest product. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mul16x16, product(r, a, 16, b, 16))

int main(void) {
    CHECK(mul16x16, product_of(16, 16, 32));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
