/* The Montgomery product in several spellings of its multiplies, carries and borrows. For each
 * name, name_montgomery has the contract of montgomery. */
#ifndef SPELLINGS_MODULAR_H
#define SPELLINGS_MODULAR_H

#include "all.h"

/* `add` and `subtract` have the contracts of add_carry and subtract_borrow. */
#define MONTGOMERY_FROM(name, multiply, add, subtract)                                      \
    static inline void name##_add_row(uint64_t *t, const uint64_t *a, uint64_t b, int n) {  \
        uint64_t high[MAX_LIMBS];                                                           \
        uint64_t carry = 0;                                                                 \
        for (int j = 0; j < n; j++)                                                         \
            t[j] = add(t[j], multiply(a[j], b, &high[j]), &carry);                          \
        t[n] = add(t[n], 0, &carry);                                                        \
        t[n + 1] += carry;                                                                  \
        carry = 0;                                                                          \
        for (int j = 0; j < n; j++)                                                         \
            t[j + 1] = add(t[j + 1], high[j], &carry);                                      \
        t[n + 1] += carry;                                                                  \
    }                                                                                       \
    static inline void name##_montgomery(uint64_t *r, const uint64_t *a, const uint64_t *b, \
                                         const uint64_t *p, uint64_t inverse, int n) {      \
        uint64_t t[2 * MAX_LIMBS + 1];                                                      \
        uint64_t difference[MAX_LIMBS];                                                     \
        clear_limbs(t, 2 * n + 1);                                                          \
        for (int i = 0; i < n; i++) {                                                       \
            name##_add_row(t + i, a, b[i], n);                                              \
            name##_add_row(t + i, p, t[i] * inverse, n);                                    \
        }                                                                                   \
        uint64_t borrow = 0;                                                                \
        for (int i = 0; i < n; i++)                                                         \
            difference[i] = subtract(t[n + i], p[i], &borrow);                              \
        subtract(t[2 * n], 0, &borrow);                                                     \
        for (int i = 0; i < n; i++)                                                         \
            r[i] = borrow ? t[n + i] : difference[i];                                       \
    }

static inline uint64_t subtract_comparing_twice(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint64_t partial = a - b;
    uint64_t difference = partial - *borrow;
    *borrow = (a < b) | (partial < *borrow);
    return difference;
}
MONTGOMERY_FROM(compare_twice, wide_product, add_comparing_twice, subtract_comparing_twice)

static inline uint64_t subtract_comparing_once(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint64_t difference = a - b - *borrow;
    *borrow = *borrow ? a <= b : a < b;
    return difference;
}
MONTGOMERY_FROM(compare_once, wide_product, add_comparing_once, subtract_comparing_once)

static inline uint64_t subtract_by_majority(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint64_t difference = a - b - *borrow;
    *borrow = ((~a & b) | (~(a ^ b) & difference)) >> 63;
    return difference;
}
MONTGOMERY_FROM(majority, wide_product, add_by_majority, subtract_by_majority)

static inline uint64_t subtract_by_subborrow(uint64_t a, uint64_t b, uint64_t *borrow) {
    unsigned long long difference;
    *borrow = _subborrow_u64((unsigned char)*borrow, a, b, &difference);
    return difference;
}
MONTGOMERY_FROM(addcarryx, multiply_by_mulx, add_by_addcarryx, subtract_by_subborrow)

static inline uint64_t subtract_with_overflow(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint64_t difference;
    uint64_t first = __builtin_sub_overflow(a, b, &difference);
    uint64_t second = __builtin_sub_overflow(difference, *borrow, &difference);
    *borrow = first | second;
    return difference;
}
MONTGOMERY_FROM(addc, wide_product, add_by_addc, subtract_with_overflow)

static inline uint64_t subtract_by_asm(uint64_t a, uint64_t b, uint64_t *borrow) {
    uint64_t mask = *borrow;
    __asm__("{negq %1; sbbq %2, %0; sbbq %1, %1|neg %1; sbb %0, %2; sbb %1, %1}"
            : "+&r"(a), "+&r"(mask)
            : "r"(b)
            : "cc");
    *borrow = mask & 1;
    return a;
}
MONTGOMERY_FROM(asm_chains, multiply_by_asm, add_by_asm, subtract_by_asm)

MONTGOMERY_FROM(halves_steps, multiply_in_steps, add_comparing_twice, subtract_comparing_twice)
MONTGOMERY_FROM(halves_middle, multiply_by_middle, add_comparing_equal, subtract_comparing_twice)
MONTGOMERY_FROM(halves_cross, multiply_cross_first, add_by_majority, subtract_by_majority)

#define EACH_MODULAR_SPELLING(X) \
    X(compare_twice)             \
    X(compare_once)              \
    X(majority) X(addcarryx) X(addc) X(asm_chains) X(halves_steps) X(halves_middle) X(halves_cross)

#endif
