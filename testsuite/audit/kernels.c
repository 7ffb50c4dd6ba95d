/* A few small kernels, for the verdicts and the mutants. */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/rows.h"
#include "../kernels/solinas.h"

DUALCARRY void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 4, b, 4);
}

DUALCARRY void sqr(uint64_t *r, const uint64_t *a) {
    square(r, a, 4);
}

DUALCARRY void p256_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, p256, p256_inverse, 4);
}

DUALCARRY void mont_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, generic3, generic3_inverse, 3);
}

DUALCARRY void solinas_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    solinas_25519(r, a, b);
}

DUALCARRY uint64_t row(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    return addmul_1(r, a, n, b);
}
