/* Products written with intrinsics, built-in functions and, where there are any, _BitInt types. */
#ifndef SPELLINGS_BUILTINS_H
#define SPELLINGS_BUILTINS_H

#include <immintrin.h>

#include "shapes.h"

static inline uint64_t multiply_by_mulx(uint64_t a, uint64_t b, uint64_t *high) {
    unsigned long long upper;
    uint64_t low = _mulx_u64(a, b, &upper);
    *high = upper;
    return low;
}

static inline uint64_t add_by_addcarry(uint64_t a, uint64_t b, uint64_t *carry) {
    unsigned long long sum;
    *carry = _addcarry_u64((unsigned char)*carry, a, b, &sum);
    return sum;
}
BY_CHAINS(addcarry, wide_product, add_by_addcarry)

static inline uint64_t add_by_addcarryx(uint64_t a, uint64_t b, uint64_t *carry) {
    unsigned long long sum;
    *carry = _addcarryx_u64((unsigned char)*carry, a, b, &sum);
    return sum;
}
BY_CHAINS(addcarryx, multiply_by_mulx, add_by_addcarryx)

/* a + b + c is the complement of ~a - b - c, and carries when that borrows. */
static inline uint64_t add_by_subborrow(uint64_t a, uint64_t b, uint64_t *carry) {
    unsigned long long difference;
    *carry = _subborrow_u64((unsigned char)*carry, ~a, b, &difference);
    return ~difference;
}
BY_CHAINS(subborrow, multiply_by_mulx, add_by_subborrow)

static inline uint64_t add_with_overflow(uint64_t *sum, uint64_t addend) {
    return __builtin_add_overflow(*sum, addend, sum);
}
FROM_PARTS(overflow, wide_product, add_with_overflow)

static inline void overflow_wide_step(struct column *sum, uint64_t a, uint64_t b) {
    uint128_t total = (uint128_t)sum->middle << 64 | sum->low;
    sum->high += __builtin_add_overflow(total, (uint128_t)a * b, &total);
    sum->middle = (uint64_t)(total >> 64);
    sum->low = (uint64_t)total;
}
BY_COLUMNS(overflow_wide)

#if __has_builtin(__builtin_addcll)
static inline uint64_t add_by_addc(uint64_t a, uint64_t b, uint64_t *carry) {
    unsigned long long out;
    uint64_t sum = __builtin_addcll(a, b, *carry, &out);
    *carry = out;
    return sum;
}
#else
/* What GCC's manual gives as the meaning of __builtin_addcll. */
static inline uint64_t add_by_addc(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t sum;
    uint64_t first = __builtin_add_overflow(a, b, &sum);
    uint64_t second = __builtin_add_overflow(sum, *carry, &sum);
    *carry = first | second;
    return sum;
}
#endif
BY_CHAINS(addc, wide_product, add_by_addc)

#if defined __BITINT_MAXWIDTH__ && __BITINT_MAXWIDTH__ >= 192 && !defined __cplusplus
__extension__ typedef unsigned _BitInt(128) bits128;
__extension__ typedef unsigned _BitInt(192) bits192;

static inline uint64_t bitint_rows_step(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry) {
    bits128 sum = (bits128)a * b + c + *carry;
    *carry = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
}
BY_ROWS(bitint_rows)

static inline void bitint_columns_product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                          int n) {
    uint64_t t[2 * MAX_LIMBS];
    bits192 sum = 0;
    for (int k = 0; k < 2 * n; k++) {
        for (int i = 0; i < n; i++)
            if (k - i >= 0 && k - i < n)
                sum += (bits128)a[i] * b[k - i];
        t[k] = (uint64_t)sum;
        sum >>= 64;
    }
    copy_limbs(r, t, 2 * n);
}

#define EACH_BITINT_SPELLING(X) X(bitint_rows) X(bitint_columns)
#else
#define EACH_BITINT_SPELLING(X)
#endif

#define EACH_BUILTIN_SPELLING(X) \
    X(addcarry)                  \
    X(addcarryx) X(subborrow) X(overflow) X(overflow_wide) X(addc) EACH_BITINT_SPELLING(X)

#endif
