/* A library with a marked multiply, and a caller of many. */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"

DUALCARRY static void multiply(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, generic3, generic3_inverse, 3);
}

static void square_in_place(uint64_t *r) {
    multiply(r, r, r);
}

DUALCARRY void field_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, generic3, generic3_inverse, 3);
}

void field_power(uint64_t *r, const uint64_t *a, int bits) {
    for (int i = 0; i < bits; i++) {
        square_in_place(r);
        multiply(r, r, a);
    }
}
