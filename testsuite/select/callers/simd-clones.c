/* Vectorised callers in other files link to the SIMD clones. */
#include <dualcarry.h>

#include "../../kernels/product.h"

#pragma omp declare simd notinbranch
DUALCARRY uint64_t mix(uint64_t x, uint64_t y) {
    uint64_t a[4] = {x, y, x ^ y, x * 3}, b[4] = {~y, x >> 1, y * 5, x | y}, t[8];
    product_direct(t, a, 4, b, 4);
    return t[0] ^ t[1] ^ t[2] ^ t[3] ^ t[4] ^ t[5] ^ t[6] ^ t[7];
}

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
#pragma omp simd
    for (int i = 0; i < 8; i++)
        r[i] = mix(a[i], b[i]);
}
