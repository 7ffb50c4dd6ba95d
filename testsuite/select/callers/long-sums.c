/* A tuning that reassociates would scatter the sums of these rows. */
#include "../../kernels/words.h"

static inline uint64_t add_product(uint64_t *t, const uint64_t *a, uint64_t b) {
    uint64_t row[6], high = 0, carry = 0;
    for (int i = 0; i < 6; i++)
        row[i] = multiply_add(a[i], b, 0, &high);
    for (int i = 0; i < 6; i++) {
        uint64_t sum = t[i] + carry;
        carry = sum < carry;
        t[i] = sum + row[i];
        carry += t[i] < row[i];
    }
    return high + carry;
}

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[12] = {0};
    for (int i = 0; i < 6; i++) {
        t[6 + i] = add_product(t + i, a, b[i]);
        t[6 + i] += add_product(t + i, b + 8, t[i] * b[7]);
    }
    copy_limbs(r, t + 6, 6);
}
