/* Addition and comparison of 256 and 512 bits, in each usual spelling of a carry:
 * add256_accumulator, less512_intrinsic and so on. An addition leaves its carry in the word after
 * the sum, and a comparison leaves a < b in r[0]. */
#ifndef KERNELS_OPERATIONS_WIDE_H
#define KERNELS_OPERATIONS_WIDE_H

#ifdef __clang__
#include <immintrin.h>
#else
#include <x86gprintrin.h> /* The vector headers would take most of the time of a compile. */
#endif

#include "../words.h"

static inline uint64_t add_by_comparing(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t partial = a + b;
    uint64_t sum = partial + *carry;
    *carry = (partial < a) | (sum < partial);
    return sum;
}

static inline uint64_t subtract_by_comparing(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint64_t partial = a - b;
    uint64_t difference = partial - *borrow;
    *borrow = (a < b) | (partial < *borrow);
    return difference;
}

static inline uint64_t add_by_overflow(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t sum;
    uint64_t first = __builtin_add_overflow(a, b, &sum);
    uint64_t second = __builtin_add_overflow(sum, *carry, &sum);
    *carry = first | second;
    return sum;
}

static inline uint64_t subtract_by_overflow(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint64_t difference;
    uint64_t first = __builtin_sub_overflow(a, b, &difference);
    uint64_t second = __builtin_sub_overflow(difference, *borrow, &difference);
    *borrow = first | second;
    return difference;
}

static inline uint64_t add_by_intrinsic(uint64_t a, uint64_t b, unsigned char *carry) {
    unsigned long long sum;
    *carry = _addcarry_u64(*carry, a, b, &sum);
    return sum;
}

static inline uint64_t subtract_by_intrinsic(uint64_t a, uint64_t b, unsigned char *borrow) {
    unsigned long long difference;
    *borrow = _subborrow_u64(*borrow, a, b, &difference);
    return difference;
}

#define WIDE_OPERATIONS(suffix, n, carry_type, add_words, subtract_words)                \
    static inline void add##suffix(uint64_t *r, const uint64_t *a, const uint64_t *b) {  \
        carry_type carry = 0;                                                            \
        for (int i = 0; i < (n); i++)                                                    \
            r[i] = add_words(a[i], b[i], &carry);                                        \
        r[n] = carry;                                                                    \
    }                                                                                    \
    static inline void less##suffix(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        carry_type borrow = 0;                                                           \
        for (int i = 0; i < (n); i++)                                                    \
            subtract_words(a[i], b[i], &borrow);                                         \
        r[0] = borrow;                                                                   \
    }
#define WIDE_SPELLING(name, ...) \
    WIDE_OPERATIONS(256_##name, 4, __VA_ARGS__) WIDE_OPERATIONS(512_##name, 8, __VA_ARGS__)

WIDE_SPELLING(accumulator, uint64_t, add_carry, subtract_borrow)
WIDE_SPELLING(compare, uint64_t, add_by_comparing, subtract_by_comparing)
WIDE_SPELLING(overflow, uint64_t, add_by_overflow, subtract_by_overflow)
WIDE_SPELLING(intrinsic, unsigned char, add_by_intrinsic, subtract_by_intrinsic)

#endif
