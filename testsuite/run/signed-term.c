/* A product with one signed term is rewritten, but not into the unsigned product. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

static inline void signed_top(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[8];
    product_direct(t, a, 4, b, 3);
    uint64_t carry = add_row(t + 3, a, 3, b[3]);
    uint128_t top = (uint128_t)((__int128)(int64_t)a[3] * (int64_t)b[3]) + t[6] + carry;
    t[6] = (uint64_t)top;
    t[7] = (uint64_t)(top >> 64);
    copy_limbs(r, t, 8);
}

MARKED_AND_COPY(mul, signed_top(r, a, b))

int main(void) {
    CHECK_AGAINST_COPY(mul);
    return 0;
}

/* { dg-final { rewritten mul } } */
