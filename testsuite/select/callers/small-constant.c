/* GCC inlines the product, and folds the zero limbs of ten. */
#include "../../kernels/words.h"

typedef struct {
    uint64_t limbs[4];
} Number;

static inline Number times(Number x, Number y) {
    Number low = {{0}};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        uint64_t carry = 0;
#pragma GCC unroll 4
        for (int j = i; j < 4; j++)
            low.limbs[j] = multiply_add(x.limbs[j - i], y.limbs[i], low.limbs[j], &carry);
    }
    return low;
}

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    Number x = {{a[0], a[1], a[2], a[3]}};
    for (uint64_t i = 0; i < b[40]; i++) {
        x = times(x, (Number){{10}});
        x.limbs[0] ^= a[i];
    }
    copy_limbs(r, x.limbs, 4);
}
