/* An always_inline helper lies on a cycle of calls. */
#include "../../kernels/words.h"

static void bump(uint64_t *r, uint64_t n);

static inline __attribute__((always_inline)) void settle(uint64_t *r, uint64_t n) {
    if (n)
        bump(r, n - 1);
}

static void bump(uint64_t *r, uint64_t n) {
    r[n]++;
    settle(r, n);
    r[n] ^= r[0];
}

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    settle(r, add_row(r, a, (int)b[40], b[0]) >> 62);
    settle(r, b[40] & 1);
}
