/* Products, squares and Montgomery products with mul and adc alone. */
/* { dg-do run } */
/* { dg-options "-O2 -mno-bmi2 -mno-adx -fplugin-arg-dualcarry-require" } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mul4, product(r, a, 4, b, 4))
MARKED_AND_COPY(mul7x3, product(r, a, 7, b, 3))
MARKED_AND_COPY(sqr3, (void)b, square(r, a, 3)) /* GCC spells a triangle of two rows with ?:. */
MARKED_AND_COPY(sqr5, (void)b, square(r, a, 5))
MARKED_AND_COPY(low6, low_half(r, a, b, 6))
MARKED_AND_COPY(mul_p256, montgomery(r, a, b, p256, p256_inverse, 4))
MARKED_AND_COPY(mul_p384, montgomery(r, a, b, p384, p384_inverse, 6))
MARKED_AND_COPY(mul_generic, montgomery(r, a, b, generic6, generic6_inverse, 6))

int main(void) {
    CHECK(mul4, product_of(4, 4, 8));
    CHECK(mul7x3, product_of(7, 3, 10));
    CHECK(sqr3, square_of(3));
    CHECK(sqr5, square_of(5));
    CHECK(low6, product_of(6, 6, 6));
    CHECK(mul_p256, montgomery_modulo(p256, 4));
    CHECK(mul_p384, montgomery_modulo(p384, 6));
    CHECK(mul_generic, montgomery_modulo(generic6, 6));
    return 0;
}

/* { dg-final { scan-rewritten 8 mulq } } */
/* { dg-final { scan-assembler-not {mulx|adcx|adox|# dispatch} } } */
