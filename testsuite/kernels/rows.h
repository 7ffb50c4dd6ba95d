/* Bignum code whose lengths are known only at run time, as libraries write it. */
#ifndef KERNELS_ROWS_H
#define KERNELS_ROWS_H

#include <stddef.h>

#include "words.h"

static inline uint64_t mul_1(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t carry = 0;
    for (size_t i = 0; i < n; i++)
        r[i] = multiply_add(a[i], b, 0, &carry);
    return carry;
}

static inline uint64_t addmul_1(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t carry = 0;
    for (size_t i = 0; i < n; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it loses count of what was set. */
        r[i] = multiply_add(a[i], b, r[i], &carry);
    return carry;
}

/* The same, comparing after each addition. */
static inline uint64_t addmul_1_compare(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t carry = 0;
    while (n--) {
        uint128_t product = (uint128_t)*a++ * b;
        uint64_t low = (uint64_t)product + carry;
        carry = (uint64_t)(product >> 64) + (low < carry);
        low += *r;
        carry += low < *r;
        *r++ = low;
    }
    return carry;
}

static inline uint64_t submul_1(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < n; i++) {
        uint64_t low = multiply_add(a[i], b, 0, &borrow);
        borrow += r[i] < low;
        r[i] -= low;
    }
    return borrow;
}

/* r[0..2n) = a * b. */
static inline void product_by_rows(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n) {
    if (n == 0)
        return;
    r[n] = mul_1(r, a, n, b[0]);
    for (size_t i = 1; i < n; i++)
        r[n + i] = addmul_1(r + i, a, n, b[i]);
}

/* The same, with a three-word sum for each column. */
static inline void product_by_columns(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n) {
    uint64_t low = 0;
    uint64_t middle = 0;
    for (size_t k = 0; k < 2 * n; k++) {
        uint64_t top = 0;
        for (size_t i = k < n ? 0 : k - n + 1; i < (k < n ? k + 1 : n); i++) {
            uint64_t high = 0;
            low = multiply_add(a[i], b[k - i], low, &high);
            middle += high;
            top += middle < high;
        }
        r[k] = low;
        low = middle;
        middle = top;
    }
}

/* r[0..2n) = a * a, with each cross product once. */
static inline void square_by_rows(uint64_t *r, const uint64_t *a, size_t n) {
    for (size_t i = 0; i < 2 * n; i++)
        r[i] = 0;
    for (size_t i = 0; i + 1 < n; i++)
        r[n + i] = addmul_1(r + 2 * i + 1, a + i + 1, n - i - 1, a[i]);
    uint64_t carry = 0;
    for (size_t i = 0; i < 2 * n; i++)
        r[i] = add_carry(r[i], r[i], &carry);
    carry = 0;
    for (size_t i = 0; i < n; i++) {
        uint128_t square = (uint128_t)a[i] * a[i];
        r[2 * i] = add_carry(r[2 * i], (uint64_t)square, &carry);
        r[2 * i + 1] = add_carry(r[2 * i + 1], (uint64_t)(square >> 64), &carry);
    }
}

/* Adds to t[0..2n) the multiple of m that clears its low half; returns the bit carried out.
 * `inverse` is -1/m modulo 2^64. */
static inline uint64_t reduce_by_rows(uint64_t *t, const uint64_t *m, size_t n, uint64_t inverse) {
    uint64_t top = 0;
    for (size_t i = 0; i < n; i++) {
        uint64_t high = addmul_1(t + i, m, n, t[i] * inverse);
        t[n + i] = add_carry(t[n + i], high, &top);
    }
    return top;
}

/* t[0..n] = (t + a * b + q * m) / 2^64 for the q that makes it exact. n is not 0. */
static inline void fused_row(uint64_t *t, const uint64_t *a, const uint64_t *m, size_t n,
                             uint64_t b, uint64_t inverse) {
    uint64_t first = 0;
    uint64_t second = 0;
    uint64_t low = multiply_add(a[0], b, t[0], &first);
    uint64_t q = low * inverse;
    multiply_add(m[0], q, low, &second);
    for (size_t j = 1; j < n; j++) {
        low = multiply_add(a[j], b, t[j], &first);
        t[j - 1] = multiply_add(m[j], q, low, &second);
    }
    uint128_t top = (uint128_t)t[n] + first + second;
    t[n - 1] = (uint64_t)top;
    t[n] = (uint64_t)(top >> 64);
}

#endif
