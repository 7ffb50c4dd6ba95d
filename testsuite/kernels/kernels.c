/* Each kernel as a marked function of a fixed size: mul4, mul_direct4, sqr4, low4, mont_const4,
 * mont_var4 and so on from 3 to 8 limbs, then those for well-known moduli. */
#include <dualcarry.h>

#include "moduli.h"
#include "montgomery.h"
#include "product.h"
#include "solinas.h"
#include "unsaturated.h"

/* The benchmark links several builds of this file, each under its own prefix. */
#ifndef KERNEL_NAME
#define KERNEL_NAME(name) kernel_##name
#endif
#define KERNEL(name, ...) DUALCARRY void KERNEL_NAME(name)(__VA_ARGS__)

#define KERNELS_OF_SIZE(n)                                                                    \
    KERNEL(mul##n, uint64_t *r, const uint64_t *a, const uint64_t *b) {                       \
        product(r, a, n, b, n);                                                               \
    }                                                                                         \
    KERNEL(mul_direct##n, uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {       \
        product_direct(r, a, n, b, n);                                                        \
    }                                                                                         \
    KERNEL(sqr##n, uint64_t *r, const uint64_t *a, const uint64_t *unused) {                  \
        (void)unused;                                                                         \
        square(r, a, n);                                                                      \
    }                                                                                         \
    KERNEL(low##n, uint64_t *r, const uint64_t *a, const uint64_t *b) {                       \
        low_half(r, a, b, n);                                                                 \
    }                                                                                         \
    KERNEL(mont_const##n, uint64_t *r, const uint64_t *a, const uint64_t *b) {                \
        montgomery(r, a, b, generic##n, generic##n##_inverse, n);                             \
    }                                                                                         \
    KERNEL(mont_var##n, uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p, \
           uint64_t inverse) {                                                                \
        montgomery(r, a, b, p, inverse, n);                                                   \
    }

KERNELS_OF_SIZE(3)
KERNELS_OF_SIZE(4)
KERNELS_OF_SIZE(5)
KERNELS_OF_SIZE(6)
KERNELS_OF_SIZE(7)
KERNELS_OF_SIZE(8)

#define FIELD_KERNEL(name, n)                                         \
    KERNEL(name, uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        montgomery(r, a, b, name, name##_inverse, n);                 \
    }

FIELD_KERNEL(p256, 4)
FIELD_KERNEL(p256_order, 4)
FIELD_KERNEL(p384, 6)
FIELD_KERNEL(secp256k1, 4)

KERNEL(p256_square, uint64_t *r, const uint64_t *a, const uint64_t *unused) {
    (void)unused;
    montgomery(r, a, a, p256, p256_inverse, 4);
}

KERNEL(solinas4, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    solinas_25519(r, a, b);
}

KERNEL(unsaturated51, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    multiply_5x51(r, a, b);
}

KERNEL(unsaturated52, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    multiply_5x52(r, a, b);
}
