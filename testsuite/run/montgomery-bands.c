/* Montgomery products whose rows outgrow the registers, in even and uneven bands. */
/* { dg-do run } */
#define MAX_LIMBS 19
#include "../kernels/montgomery.h"
#include "any-modulus.h"

#define IN_BANDS(n)                                                            \
    DUALCARRY void mul##n(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        montgomery(r, a, b, modulus, modulus_inverse, n);                      \
    }

IN_BANDS(12)
IN_BANDS(19)

int main(void) {
    CHECK_OVER_MODULI(mul12, 12);
    CHECK_OVER_MODULI(mul19, 19);
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
