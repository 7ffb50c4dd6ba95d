/* An unmarked library: multiplies in the usual places, and code that only looks like them. */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"

void fe_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, generic3, generic3_inverse, 3);
}

static inline __attribute__((always_inline)) void wide_inner(uint64_t *r, const uint64_t *a,
                                                             const uint64_t *b) {
    product(r, a, 4, b, 4);
}

static inline void fe_add(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t carry = 0;
    for (int i = 0; i < 4; i++)
        r[i] = add_carry(a[i], b[i], &carry);
}

void formula(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t x[8], y[8];
    wide_inner(x, a, b);
    wide_inner(y, x + 2, b);
    fe_add(x, x + 4, y + 3);
    wide_inner(y, x, a);
    wide_inner(r, y + 1, x + 3);
}

void fe_sqr(uint64_t *r, const uint64_t *a, const uint64_t *unused) {
    (void)unused;
    square(r, a, 4);
}
