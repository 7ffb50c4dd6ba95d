/* Montgomery products whose modulus and inverse are arguments. */
/* { dg-do run } */
#include "../kernels/montgomery.h"
#include "any-modulus.h"

#define OF_SIZE(n)                                                                                \
    DUALCARRY __attribute__((noipa)) void with_modulus##n(                                        \
        uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p, uint64_t inverse) { \
        montgomery(r, a, b, p, inverse, n);                                                       \
    }                                                                                             \
    static void mul##n(uint64_t *r, const uint64_t *a, const uint64_t *b) {                       \
        with_modulus##n(r, a, b, modulus, modulus_inverse);                                       \
    }

OF_SIZE(3)
OF_SIZE(4)
OF_SIZE(6)
OF_SIZE(8)

int main(void) {
    CHECK_OVER_MODULI(mul3, 3);
    CHECK_OVER_MODULI(mul4, 4);
    CHECK_OVER_MODULI(mul6, 6);
    CHECK_OVER_MODULI(mul8, 8);
    return 0;
}

/* { dg-final { scan-rewritten 4 adox } } */
