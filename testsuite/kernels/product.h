/* Schoolbook products, squares and low halves. Sizes are constants where these are called.
 * The `_direct` forms write as they go, so their output must not overlap an input. */
#ifndef KERNELS_PRODUCT_H
#define KERNELS_PRODUCT_H

#include "words.h"

/* r[0..m+n) = a[0..m) * b[0..n) */
static inline void product_direct(uint64_t *r, const uint64_t *a, int m, const uint64_t *b, int n) {
    clear_limbs(r, m);
    for (int i = 0; i < n; i++)
        r[m + i] = add_row(r + i, a, m, b[i]);
}

static inline void product(uint64_t *r, const uint64_t *a, int m, const uint64_t *b, int n) {
    uint64_t t[2 * MAX_LIMBS];
    product_direct(t, a, m, b, n);
    copy_limbs(r, t, m + n);
}

/* r[0..2n) = a[0..n)^2: each cross product once, doubled, plus the diagonal. */
static inline void square(uint64_t *r, const uint64_t *a, int n) {
    uint64_t t[2 * MAX_LIMBS];
    clear_limbs(t, 2 * n);
    for (int i = 0; i < n - 1; i++)
        t[n + i] = add_row(&t[2 * i + 1], &a[i + 1], n - 1 - i, a[i]);

    for (int i = 2 * n - 1; i > 0; i--)
        t[i] = t[i] << 1 | t[i - 1] >> 63;

    uint64_t carry = 0;
    for (int i = 0; i < n; i++) {
        t[2 * i] = multiply_add(a[i], a[i], t[2 * i], &carry);
        t[2 * i + 1] = add_carry(t[2 * i + 1], 0, &carry);
    }
    copy_limbs(r, t, 2 * n);
}

/* r[0..n) = a[0..n) * b[0..n) mod 2^(64n) */
static inline void low_half(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t t[MAX_LIMBS];
    clear_limbs(t, n);
    for (int i = 0; i < n; i++)
        add_row(t + i, a, n - i, b[i]);
    copy_limbs(r, t, n);
}

#endif
