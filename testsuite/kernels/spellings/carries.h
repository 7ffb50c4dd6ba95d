/* One step of an addition and of a subtraction, in each ordinary spelling. Each returns the word,
 * and replaces *c, which is 0 or 1, by the carry or borrow. */
#ifndef KERNELS_SPELLINGS_CARRIES_H
#define KERNELS_SPELLINGS_CARRIES_H

#include "../words.h"

#include <x86intrin.h>

__extension__ typedef __int128 int128_t;

#define STEP(name) static inline uint64_t name(uint64_t a, uint64_t b, uint64_t *c)

STEP(wide_adc) {
    return add_carry(a, b, c);
}

STEP(wide_sbb) {
    return subtract_borrow(a, b, c);
}

STEP(signed_adc) {
    int128_t sum = (int128_t)a + b + *c;
    *c = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
}

STEP(signed_sbb) {
    int128_t difference = (int128_t)a - b + -(int64_t)*c;
    *c = -(uint64_t)(difference >> 64);
    return (uint64_t)difference;
}

STEP(top_bit_adc) {
    uint128_t sum = (uint128_t)a + b + *c;
    *c = sum > UINT64_MAX;
    return (uint64_t)sum;
}

STEP(top_bit_sbb) {
    uint128_t difference = (uint128_t)a - ((uint128_t)b + *c);
    *c = (uint64_t)(difference >> 127);
    return (uint64_t)difference;
}

STEP(compared_adc) {
    uint64_t partial = a + *c;
    uint64_t sum = partial + b;
    *c = (partial < a) + (sum < b);
    return sum;
}

STEP(compared_sbb) {
    uint64_t partial = a - b;
    uint64_t difference = partial - *c;
    *c = (a < b) | (partial < *c);
    return difference;
}

STEP(ternary_adc) {
    uint64_t sum = a + b + *c;
    *c = *c ? sum <= a : sum < a;
    return sum;
}

STEP(ternary_sbb) {
    uint64_t difference = a - b - *c;
    *c = *c ? a <= b : a < b;
    return difference;
}

STEP(unless_equal_adc) {
    uint64_t sum = a + b + *c;
    if (sum != a)
        *c = sum < a;
    return sum;
}

STEP(unless_equal_sbb) {
    uint64_t difference = a - b - *c;
    if (difference != a)
        *c = difference > a;
    return difference;
}

STEP(or_equal_adc) {
    uint64_t sum = a + b + *c;
    *c = (sum < a) | ((sum == a) & *c);
    return sum;
}

STEP(or_equal_sbb) {
    uint64_t difference = a - b - *c;
    *c = (a < b) | ((a == b) & *c);
    return difference;
}

STEP(overflow_adc) {
    uint64_t sum;
    uint64_t first = __builtin_add_overflow(a, b, &sum);
    *c = first | __builtin_add_overflow(sum, *c, &sum);
    return sum;
}

STEP(overflow_sbb) {
    uint64_t difference;
    uint64_t first = __builtin_sub_overflow(a, b, &difference);
    *c = first + __builtin_sub_overflow(difference, *c, &difference);
    return difference;
}

STEP(intrinsic_adc) {
    unsigned long long sum;
    *c = _addcarry_u64((unsigned char)*c, a, b, &sum);
    return sum;
}

STEP(intrinsic_sbb) {
    unsigned long long difference;
    *c = _subborrow_u64((unsigned char)*c, a, b, &difference);
    return difference;
}

STEP(majority_adc) {
    uint64_t sum = a + b + *c;
    *c = ((a & b) | ((a | b) & ~sum)) >> 63;
    return sum;
}

STEP(majority_sbb) {
    uint64_t difference = a - b - *c;
    *c = ((~a & b) | (~(a ^ b) & difference)) >> 63;
    return difference;
}

static inline uint64_t mask_if_equal(uint64_t a, uint64_t b) {
    return (((a ^ b) | -(a ^ b)) >> 63) - 1;
}

static inline uint64_t mask_if_not_below(uint64_t a, uint64_t b) {
    return ((a ^ ((a ^ b) | ((a - b) ^ b))) >> 63) - 1;
}

STEP(masks_adc) {
    uint64_t sum = a + *c + b;
    *c = (~mask_if_not_below(sum, a) | (mask_if_equal(sum, a) & *c)) & 1;
    return sum;
}

STEP(masks_sbb) {
    uint64_t difference = a - b - *c;
    uint64_t same = mask_if_equal(difference, a);
    *c = ((mask_if_not_below(difference, a) & ~same) | (same & *c)) & 1;
    return difference;
}

#undef STEP

/* clang-format off */
#define EACH_CARRY_SPELLING(X) \
    X(wide) X(signed) X(top_bit) X(compared) X(ternary) X(unless_equal) X(or_equal) X(overflow) \
    X(intrinsic) X(majority) X(masks)
/* clang-format on */

#endif
