/* The longest search gives right code too. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-effort=3 -fplugin-arg-dualcarry-cpu=zen5" } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

MARKED_AND_COPY(mul_p256, montgomery(r, a, b, p256, p256_inverse, 4))

int main(void) {
    CHECK(mul_p256, montgomery_modulo(p256, 4));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
