/* Products that write as they go, to a result that overlaps nothing. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

DUALCARRY void mul4(uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {
    product_direct(r, a, 4, b, 4);
}

DUALCARRY void mul8(uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {
    product_direct(r, a, 8, b, 8);
}

int main(void) {
    CHECK_AGAINST_GMP(mul4, without_overlap(product_of(4, 4, 8)));
    CHECK_AGAINST_GMP(mul8, without_overlap(product_of(8, 8, 16)));
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
