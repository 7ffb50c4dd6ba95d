/* Montgomery products modulo constants with no special digit. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

MARKED_AND_COPY(mul_generic3, montgomery(r, a, b, generic3, generic3_inverse, 3))
MARKED_AND_COPY(mul_generic4, montgomery(r, a, b, generic4, generic4_inverse, 4))
MARKED_AND_COPY(mul_generic5, montgomery(r, a, b, generic5, generic5_inverse, 5))
MARKED_AND_COPY(mul_generic6, montgomery(r, a, b, generic6, generic6_inverse, 6))
MARKED_AND_COPY(mul_generic8, montgomery(r, a, b, generic8, generic8_inverse, 8))

int main(void) {
    CHECK(mul_generic3, montgomery_modulo(generic3, 3));
    CHECK(mul_generic4, montgomery_modulo(generic4, 4));
    CHECK(mul_generic5, montgomery_modulo(generic5, 5));
    CHECK(mul_generic6, montgomery_modulo(generic6, 6));
    CHECK(mul_generic8, montgomery_modulo(generic8, 8));
    return 0;
}

/* { dg-final { scan-rewritten 5 adox } } */
