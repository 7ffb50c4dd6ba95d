/* Limbs and the result pointer arrive on the stack, and move when the frame changes size. */
/* { dg-do run } */
#include "../../kernels/product.h"
#include "../check.h"

DUALCARRY __attribute__((noipa)) void by_value(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3,
                                               uint64_t b0, uint64_t b1, uint64_t b2, uint64_t b3,
                                               uint64_t *r) {
    const uint64_t a[4] = {a0, a1, a2, a3};
    const uint64_t b[4] = {b0, b1, b2, b3};
    product(r, a, 4, b, 4);
}

static void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    by_value(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], r);
}

int main(void) {
    CHECK_AGAINST_GMP(mul, product_of(4, 4, 8));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
