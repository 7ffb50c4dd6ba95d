/* A product that needs spill slots, a square, and a Montgomery product with wide constants. */
/* { dg-do run } */
#include "../../kernels/moduli.h"
#include "../../kernels/montgomery.h"
#include "../../kernels/product.h"
#include "../check.h"

MARKED_AND_COPY(mul, product(r, a, 8, b, 8))
MARKED_AND_COPY(sqr, (void)b, square(r, a, 6))
MARKED_AND_COPY(mont, montgomery(r, a, b, generic4, generic4_inverse, 4))

int main(void) {
    CHECK(mul, product_of(8, 8, 16));
    CHECK(sqr, square_of(6));
    CHECK(mont, montgomery_modulo(generic4, 4));
    return 0;
}

/* { dg-final { scan-rewritten 3 adox } } */
