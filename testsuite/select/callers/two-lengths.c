/* A general helper that only sees lengths 4 and 6. Its outer loop has the exit in the middle. */
#include "../../kernels/words.h"

static __attribute__((noinline)) void reduced_product(uint64_t *r, const uint64_t *a,
                                                      const uint64_t *b, int n) {
    uint64_t t[2 * n];
    clear_limbs(t, n);
    t[n] = add_row(t, a, n, b[0]);
    for (int i = 1;; i++) {
        t[n + i - 1] += add_row(t + i - 1, b + 8, n, t[i - 1] * b[7]);
        if (i == n)
            break;
        t[n + i] = add_row(t + i, a, n, b[i]);
    }
    copy_limbs(r, t + n, n);
}

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    reduced_product(r, a, b, 4);
    reduced_product(r + 8, a, b, 6);
}
