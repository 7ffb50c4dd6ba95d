/* Products whose carries come from a wide accumulator or from comparisons. */
#ifndef SPELLINGS_PORTABLE_H
#define SPELLINGS_PORTABLE_H

#include <string.h>

#include "shapes.h"

#define accumulator_step multiply_add
BY_ROWS(accumulator)

FROM_PARTS(compare, wide_product, add_and_compare)

static inline uint64_t branch_step(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry) {
    uint64_t high;
    uint64_t low = wide_product(a, b, &high);
    low += c;
    if (low < c)
        high++;
    low += *carry;
    if (low < *carry)
        high++;
    *carry = high;
    return low;
}
BY_ROWS(branch)

static inline uint64_t add_comparing_twice(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t partial = a + b;
    uint64_t sum = partial + *carry;
    *carry = (partial < a) | (sum < partial);
    return sum;
}
BY_CHAINS(compare_twice, wide_product, add_comparing_twice)

static inline uint64_t add_comparing_once(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t sum = a + b + *carry;
    *carry = *carry ? sum <= a : sum < a;
    return sum;
}
BY_CHAINS(compare_once, wide_product, add_comparing_once)

static inline uint64_t add_comparing_equal(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t sum = a + b + *carry;
    *carry = (sum < a) | ((sum == a) & *carry);
    return sum;
}
BY_CHAINS(compare_equal, wide_product, add_comparing_equal)

static inline void comba_step(struct column *sum, uint64_t a, uint64_t b) {
    uint64_t high;
    uint64_t low = wide_product(a, b, &high);
    high += add_and_compare(&sum->low, low); /* A product's high half is never all ones. */
    sum->high += add_and_compare(&sum->middle, high);
}
BY_COLUMNS(comba)

static inline void comba_wide_step(struct column *sum, uint64_t a, uint64_t b) {
    uint128_t product = (uint128_t)a * b;
    uint128_t total = ((uint128_t)sum->middle << 64 | sum->low) + product;
    sum->high += total < product;
    sum->middle = (uint64_t)(total >> 64);
    sum->low = (uint64_t)total;
}
BY_COLUMNS(comba_wide)

static inline void block_moves_product(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t x[MAX_LIMBS];
    uint64_t t[2 * MAX_LIMBS];
    memcpy(x, a, n * sizeof *x);
    memset(t, 0, sizeof t);
    for (int i = 0; i < n; i++)
        t[n + i] = add_row(t + i, x, n, b[i]);
    memcpy(r, t, 2 * n * sizeof *r);
}

/* These two write as they go, so they give the product only if r overlaps no operand. */
static inline void columns_in_output_product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                             int n) {
    SUM_COLUMNS(r, comba_step, a, b, n)
}

static inline void rows_in_output_product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                          int n) {
    memset(r, 0, 2 * n * sizeof *r);
    for (int i = 0; i < n; i++)
        r[n + i] = add_row(r + i, a, n, b[i]);
}

#define EACH_PORTABLE_SPELLING(X) \
    X(accumulator)                \
    X(compare)                    \
    X(branch)                     \
    X(compare_twice) X(compare_once) X(compare_equal) X(comba) X(comba_wide) X(block_moves)

#define EACH_SPELLING_IN_OUTPUT(X) X(rows_in_output) X(columns_in_output)

#endif
