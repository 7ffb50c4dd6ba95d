/* The top words of a product are returned in one register, or in two. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

DUALCARRY __attribute__((noipa)) uint64_t returning_word(uint64_t *r, const uint64_t *a,
                                                         const uint64_t *b) {
    uint64_t t[8];
    product_direct(t, a, 4, b, 4);
    copy_limbs(r, t, 7);
    return t[7];
}

DUALCARRY __attribute__((noipa)) uint128_t returning_pair(uint64_t *r, const uint64_t *a,
                                                          const uint64_t *b) {
    uint64_t t[8];
    product_direct(t, a, 4, b, 4);
    copy_limbs(r, t, 6);
    return (uint128_t)t[7] << 64 | t[6];
}

static void mul_by_word(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    r[7] = returning_word(r, a, b);
}

static void mul_by_pair(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint128_t top = returning_pair(r, a, b);
    r[6] = (uint64_t)top;
    r[7] = (uint64_t)(top >> 64);
}

int main(void) {
    CHECK_AGAINST_GMP(mul_by_word, product_of(4, 4, 8));
    CHECK_AGAINST_GMP(mul_by_pair, product_of(4, 4, 8));
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
