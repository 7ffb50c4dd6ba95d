/* The demo's example: a Montgomery product modulo the P-256 prime, in plain C loops. */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"

DUALCARRY void fe_mul(uint64_t r[4], const uint64_t a[4], const uint64_t b[4]) {
    montgomery(r, a, b, p256, p256_inverse, 4);
}
