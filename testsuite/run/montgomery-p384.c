/* P-384: the prime has limbs of all ones, and the inverse is 2^32 + 1. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

MARKED_AND_COPY(mul_p384, montgomery(r, a, b, p384, p384_inverse, 6))

int main(void) {
    CHECK(mul_p384, montgomery_modulo(p384, 6));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
