/* Products whose 64x64 multiplies are built from four of 32x32 bits. */
#ifndef SPELLINGS_HALVES_H
#define SPELLINGS_HALVES_H

#include "shapes.h"

struct partial_products {
    uint64_t low, left, right, high;
};

static inline struct partial_products multiply_halves(uint64_t a, uint64_t b) {
    uint64_t a0 = (uint32_t)a, a1 = a >> 32;
    uint64_t b0 = (uint32_t)b, b1 = b >> 32;
    struct partial_products p = {a0 * b0, a0 * b1, a1 * b0, a1 * b1};
    return p;
}

/* Each partial sum takes the one before it, and none can overflow. */
static inline uint64_t multiply_in_steps(uint64_t a, uint64_t b, uint64_t *high) {
    struct partial_products p = multiply_halves(a, b);
    uint64_t first = p.left + (p.low >> 32);
    uint64_t second = p.right + (uint32_t)first;
    *high = p.high + (first >> 32) + (second >> 32);
    return second << 32 | (uint32_t)p.low;
}
FROM_PARTS(halves_steps, multiply_in_steps, add_and_compare)

/* The middle column is summed from three halves. */
static inline uint64_t multiply_by_middle(uint64_t a, uint64_t b, uint64_t *high) {
    struct partial_products p = multiply_halves(a, b);
    uint64_t middle = (p.low >> 32) + (uint32_t)p.left + (uint32_t)p.right;
    *high = p.high + (p.left >> 32) + (p.right >> 32) + (middle >> 32);
    return (middle << 32) + (uint32_t)p.low;
}
FROM_PARTS(halves_middle, multiply_by_middle, add_and_compare)

/* The cross products are shifted into place and added with carries. */
static inline uint64_t multiply_with_carries(uint64_t a, uint64_t b, uint64_t *high) {
    struct partial_products p = multiply_halves(a, b);
    *high = p.high + (p.left >> 32) + (p.right >> 32);
    *high += add_and_compare(&p.low, p.left << 32);
    *high += add_and_compare(&p.low, p.right << 32);
    return p.low;
}
FROM_PARTS(halves_carries, multiply_with_carries, add_and_compare)

/* The cross products are added first, and their carry is worth 2^96. */
static inline uint64_t multiply_cross_first(uint64_t a, uint64_t b, uint64_t *high) {
    struct partial_products p = multiply_halves(a, b);
    uint64_t cross = p.left + p.right;
    if (cross < p.left)
        p.high += UINT64_C(1) << 32;
    p.high += cross >> 32;
    p.low += cross << 32;
    if (p.low < cross << 32)
        p.high++;
    *high = p.high;
    return p.low;
}
FROM_PARTS(halves_cross, multiply_cross_first, add_and_compare)

/* Only the high word needs the halves. */
static inline uint64_t multiply_high_only(uint64_t a, uint64_t b, uint64_t *high) {
    struct partial_products p = multiply_halves(a, b);
    uint64_t cross = (p.low >> 32) + (uint32_t)p.right + p.left;
    *high = (p.right >> 32) + (cross >> 32) + p.high;
    return a * b;
}
FROM_PARTS(halves_high, multiply_high_only, add_and_compare)

/* The result is put together from its four halves. */
static inline uint64_t multiply_by_quarters(uint64_t a, uint64_t b, uint64_t *high) {
    const uint64_t upper = ~(uint64_t)UINT32_MAX;
    struct partial_products p = multiply_halves(a, b);
    uint64_t second = (p.low >> 32) + (uint32_t)p.left + (uint32_t)p.right;
    uint64_t third = (second >> 32) + (p.left >> 32) + (p.right >> 32) + (uint32_t)p.high;
    *high = ((p.high & upper) + (third & upper)) ^ (uint32_t)third;
    return second << 32 ^ (uint32_t)p.low;
}
FROM_PARTS(halves_quarters, multiply_by_quarters, add_and_compare)

#define EACH_HALVES_SPELLING(X) \
    X(halves_steps)             \
    X(halves_middle) X(halves_carries) X(halves_cross) X(halves_high) X(halves_quarters)

#endif
