/* Columns in a three-word accumulator, with carries found by comparing after each addition. */
/* { dg-do run } */
#include "check.h"

static inline void accumulate(uint64_t sum[3], uint64_t a, uint64_t b) {
    uint128_t product = (uint128_t)a * b;
    uint64_t low = (uint64_t)product;
    uint64_t high = (uint64_t)(product >> 64);
    sum[0] += low;
    high += sum[0] < low; /* A product's high half is never all ones. */
    sum[1] += high;
    sum[2] += sum[1] < high;
}

static inline void comba(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t t[2 * MAX_LIMBS];
    uint64_t sum[3] = {0, 0, 0};
    for (int k = 0; k < 2 * n; k++) {
        for (int i = 0; i < n; i++)
            if (k - i >= 0 && k - i < n)
                accumulate(sum, a[i], b[k - i]);
        t[k] = sum[0];
        sum[0] = sum[1];
        sum[1] = sum[2];
        sum[2] = 0;
    }
    copy_limbs(r, t, 2 * n);
}

MARKED_AND_COPY(mul4, comba(r, a, b, 4))
MARKED_AND_COPY(mul6, comba(r, a, b, 6))

int main(void) {
    CHECK(mul4, product_of(4, 4, 8));
    CHECK(mul6, product_of(6, 6, 12));
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
