/* Bodies that store between their loads: with overlap, each load must see the earlier stores. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

static inline void accumulate_product(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    for (int i = 0; i < 4; i++)
        r[4 + i] += add_row(r + i, a, 4, b[i]);
}

MARKED_AND_COPY(accumulate, accumulate_product(r, a, b))
MARKED_AND_COPY(direct, product_direct(r, a, 4, b, 4))

int main(void) {
    CHECK_AGAINST_COPY(accumulate);
    CHECK_AGAINST_COPY(direct);
    CHECK_AGAINST_GMP(direct, without_overlap(product_of(4, 4, 8)));
    return 0;
}

/* { dg-final { rewritten accumulate direct } } */
