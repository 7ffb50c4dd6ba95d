/* The style of generated code: no loops, carries in bytes, results through pointers. */
/* { dg-do run } */
#include "check.h"

static void wide_multiply(uint64_t *low, uint64_t *high, uint64_t x, uint64_t y) {
    uint128_t product = (uint128_t)x * y;
    *low = (uint64_t)(product & UINT64_MAX);
    *high = (uint64_t)(product >> 64);
}

static void add(uint64_t *sum, uint8_t *carry_out, uint8_t carry_in, uint64_t x, uint64_t y) {
    uint128_t total = carry_in + (uint128_t)x + y;
    *sum = (uint64_t)(total & UINT64_MAX);
    *carry_out = (uint8_t)(total >> 64);
}

static void row(uint64_t out[4], const uint64_t a[3], uint64_t b) {
    uint64_t low1, low2, high0, high1, high2;
    uint8_t carry;
    wide_multiply(&low2, &high2, a[2], b);
    wide_multiply(&low1, &high1, a[1], b);
    wide_multiply(&out[0], &high0, a[0], b);
    add(&out[1], &carry, 0, high0, low1);
    add(&out[2], &carry, carry, high1, low2);
    out[3] = carry + high2;
}

static void shift_and_add(uint64_t sum[4], const uint64_t next[4]) {
    uint8_t carry;
    add(&sum[0], &carry, 0, sum[1], next[0]);
    add(&sum[1], &carry, carry, sum[2], next[1]);
    add(&sum[2], &carry, carry, sum[3], next[2]);
    sum[3] = carry + next[3];
}

DUALCARRY void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t sum[4], row1[4], row2[4];
    row(sum, a, b[0]);
    uint64_t r0 = sum[0];
    row(row1, a, b[1]);
    shift_and_add(sum, row1);
    uint64_t r1 = sum[0];
    row(row2, a, b[2]);
    shift_and_add(sum, row2);
    r[0] = r0;
    r[1] = r1;
    r[2] = sum[0];
    r[3] = sum[1];
    r[4] = sum[2];
    r[5] = sum[3];
}

int main(void) {
    CHECK_AGAINST_GMP(mul, product_of(3, 3, 6));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
