/* A marked inline function is rewritten in each caller, whose loops around it stay loops. */
/* { dg-do run } */
/* { dg-additional-options "-Wall -fchecking=2 -fplugin-arg-dualcarry-require" } */
#include "../kernels/product.h"
#include "../run/check.h"

DUALCARRY static inline void offered(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 4, b, 4);
}

DUALCARRY static inline __attribute__((always_inline)) void forced(uint64_t *r, const uint64_t *a,
                                                                   const uint64_t *b, int n) {
    product(r, a, n, b, n);
}

static inline __attribute__((always_inline)) void wrapper(uint64_t *r, const uint64_t *a,
                                                          const uint64_t *b) {
    forced(r, a, b, 3);
}

void once(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    offered(r, a, b);
}

void wrapped(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    wrapper(r, a, b);
}

void repeated(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    for (int i = 0; i < 20; i++)
        offered(r, a, b);
}

int main(void) {
    CHECK_AGAINST_GMP(once, product_of(4, 4, 8));
    CHECK_AGAINST_GMP(wrapped, product_of(3, 3, 6));
    CHECK_AGAINST_GMP(repeated, without_overlap(product_of(4, 4, 8)));
    return 0;
}

/* { dg-final { scan-rewritten 3 adox } } */
/* { dg-final { rewritten once wrapped repeated } } */
/* { dg-final { scan-assembler-at-most {\tmulx} 41 } } */
/* { dg-final { scan-assembler-not {\t(call|jmp)\t(offered|forced)} } } */
