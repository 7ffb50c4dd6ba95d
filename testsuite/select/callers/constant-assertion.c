/* The program links only if the helper is inlined wherever it is called. */
#include "../../kernels/product.h"

void offset_must_be_constant(void);

static inline __attribute__((always_inline)) void offset_product(uint64_t *r, const uint64_t *a,
                                                                 const uint64_t *b, int offset) {
    if (!__builtin_constant_p(offset))
        offset_must_be_constant();
    product(r, a, 4, b, 4);
    r[0] += offset;
}

void first(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    offset_product(r, a, b, 1);
}

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    offset_product(r, a, b, 2);
    first(r + 8, r, b);
    offset_product(r + 16, r + 8, a, 3);
}
