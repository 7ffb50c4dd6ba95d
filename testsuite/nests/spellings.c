/* Counters of any width, pointers, unrolled rows, assertions and constant lengths. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "check.h"

#define STEP(at) r[at] = multiply_add(a[at], b, r[at], &carry)

static inline uint64_t row_by_fours(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t carry = 0;
    for (; n & ~(size_t)3; n -= 4, r += 4, a += 4)
        STEP(0), STEP(1), STEP(2), STEP(3);
    for (; n; n--, r++, a++)
        STEP(0);
    return carry;
}

#define INDEXED(type)                                              \
    for (type i = 0; i < (type)n; i++) {                           \
        uint64_t carry = 0;                                        \
        for (type j = 0; j < (type)n; j++)                         \
            r[i + j] = multiply_add(a[j], m[i], r[i + j], &carry); \
        r[i + (type)n] = carry;                                    \
    }                                                              \
    return 0

ROW(with_int, INDEXED(int))
ROW(with_unsigned, INDEXED(unsigned))

ROW(
    with_pointers, for (const uint64_t *end = m + n; m < end; m++, r++) {
        uint128_t sum = 0;
        uint64_t *to = r;
        for (const uint64_t *from = a; from != a + n; from++, sum >>= 64)
            *to = sum += (uint128_t)*from * *m + *to, to++;
        *to = sum;
    } return 0)

ROW(unrolled, EACH(r[n + i] = row_by_fours(r + i, a, n, m[i])); return 0)

ROW(unrolled_triangle, r++; for (size_t left = n; left > 1; left--, r += 2, a++)
                                r[left - 1] = row_by_fours(r, a + 1, left - 1, *a);
    return 0)

ROW(asserted, EACH(if (i > b / 2 + 1000) abort(); r[n + i] = addmul_1(r + i, a, n, m[i])); return 0)

ROW(leaves_early, size_t i = 0;
    for (; i < n && i != b % 32; i++) r[n + i] = addmul_1(r + i, a, n, m[i]); return i)

ROW(constant_length, return n == 67 ? reduce_by_rows(r, m, 67, b) : 0)
ROW(constant_square, if (n == 70) square_by_rows(r, a, 70); return 0)

int main(void) {
    CHECK_NEST(with_int, NULL);
    CHECK_NEST(with_unsigned, NULL);
    CHECK_NEST(with_pointers, NULL);
    CHECK_NEST(unrolled, NULL);
    CHECK_NEST(unrolled_triangle, NULL);
    CHECK_NEST(asserted, NULL);
    CHECK_NEST(leaves_early, NULL);
    CHECK_NEST(constant_length, NULL);
    CHECK_NEST(constant_square, NULL);
    return 0;
}

/* { dg-final { scan-file-times "*.nest*.cut" {block with [1-9]} 9 } } */
/* { dg-final { scan-rewritten 27 {^# dualcarry\n.*adox} } } */
