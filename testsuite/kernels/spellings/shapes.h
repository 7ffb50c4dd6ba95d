/* The two orders in which a product of n limbs is summed, each around one spelling of its step. */
#ifndef SPELLINGS_SHAPES_H
#define SPELLINGS_SHAPES_H

#include "../words.h"

/* Defines name_product from name_step, which has the contract of multiply_add. */
#define BY_ROWS(name)                                                                             \
    static inline void name##_product(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) { \
        uint64_t t[2 * MAX_LIMBS];                                                                \
        clear_limbs(t, n);                                                                        \
        for (int i = 0; i < n; i++) {                                                             \
            uint64_t carry = 0;                                                                   \
            for (int j = 0; j < n; j++)                                                           \
                t[i + j] = name##_step(a[j], b[i], t[i + j], &carry);                             \
            t[i + n] = carry;                                                                     \
        }                                                                                         \
        copy_limbs(r, t, 2 * n);                                                                  \
    }

struct column {
    uint64_t low, middle, high;
};

/* `step` adds a product to a column. */
#define SUM_COLUMNS(t, step, a, b, n)           \
    struct column sum = {0, 0, 0};              \
    for (int k = 0; k < 2 * (n); k++) {         \
        for (int i = 0; i < (n); i++)           \
            if (k - i >= 0 && k - i < (n))      \
                step(&sum, (a)[i], (b)[k - i]); \
        (t)[k] = sum.low;                       \
        sum.low = sum.middle;                   \
        sum.middle = sum.high;                  \
        sum.high = 0;                           \
    }

#define BY_COLUMNS(name)                                                                          \
    static inline void name##_product(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) { \
        uint64_t t[2 * MAX_LIMBS];                                                                \
        SUM_COLUMNS(t, name##_step, a, b, n)                                                      \
        copy_limbs(r, t, 2 * n);                                                                  \
    }

static inline uint64_t wide_product(uint64_t a, uint64_t b, uint64_t *high) {
    uint128_t product = (uint128_t)a * b;
    *high = (uint64_t)(product >> 64);
    return (uint64_t)product;
}

/* Defines name_step and name_product from a `multiply` like wide_product and an `add` that returns
 * the carry out of *sum += addend. */
#define FROM_PARTS(name, multiply, add)                                                       \
    static inline uint64_t name##_step(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry) { \
        uint64_t high;                                                                        \
        uint64_t low = multiply(a, b, &high);                                                 \
        high += add(&low, c);                                                                 \
        high += add(&low, *carry);                                                            \
        *carry = high;                                                                        \
        return low;                                                                           \
    }                                                                                         \
    BY_ROWS(name)

/* Defines name_product from `multiply` and an `add` with the contract of add_carry. Each row is
 * two chains, one of low words and one of high words. */
#define BY_CHAINS(name, multiply, add)                                                            \
    static inline void name##_product(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) { \
        uint64_t t[2 * MAX_LIMBS];                                                                \
        clear_limbs(t, 2 * n);                                                                    \
        for (int i = 0; i < n; i++) {                                                             \
            uint64_t high[MAX_LIMBS];                                                             \
            uint64_t carry = 0;                                                                   \
            for (int j = 0; j < n; j++)                                                           \
                t[i + j] = add(t[i + j], multiply(a[j], b[i], &high[j]), &carry);                 \
            t[i + n] = carry;                                                                     \
            carry = 0;                                                                            \
            for (int j = 0; j < n; j++)                                                           \
                t[i + j + 1] = add(t[i + j + 1], high[j], &carry);                                \
        }                                                                                         \
        copy_limbs(r, t, 2 * n);                                                                  \
    }

static inline uint64_t add_and_compare(uint64_t *sum, uint64_t addend) {
    *sum += addend;
    return *sum < addend;
}

#endif
