/* Products whose carries are worked out from the top bits of the addends and the sum. */
#ifndef SPELLINGS_BIT_TRICKS_H
#define SPELLINGS_BIT_TRICKS_H

#include "shapes.h"

static inline uint64_t add_by_majority(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t sum = a + b + *carry;
    *carry = ((a & b) | ((a | b) & ~sum)) >> 63;
    return sum;
}
BY_CHAINS(majority, wide_product, add_by_majority)

/* x < y without a comparison. */
static inline uint64_t is_below(uint64_t x, uint64_t y) {
    return (x ^ ((x ^ y) | ((x - y) ^ y))) >> 63;
}

static inline uint64_t add_by_below(uint64_t *sum, uint64_t addend) {
    *sum += addend;
    return is_below(*sum, addend);
}
FROM_PARTS(below, wide_product, add_by_below)

static inline uint64_t add_by_mask(uint64_t *sum, uint64_t addend) {
    uint64_t before = *sum;
    *sum += addend;
    uint64_t mask = (uint64_t)((int64_t)((before & addend) | ((before ^ addend) & ~*sum)) >> 63);
    return mask & 1;
}
FROM_PARTS(sign_mask, wide_product, add_by_mask)

#define EACH_BIT_TRICK_SPELLING(X) X(majority) X(below) X(sign_mask)

#endif
