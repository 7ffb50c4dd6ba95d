/* The kernels of run-time length, compiled once by each contender. */
#include <dualcarry.h>

#include "../kernels/rows.h"
#include "rows.h"

#define UNUSED __attribute__((unused))
#define KERNEL(name)                                                                 \
    DUALCARRY static uint64_t timed_##name(uint64_t *r, const uint64_t *a, size_t n, \
                                           UNUSED uint64_t b, UNUSED const uint64_t *m)

KERNEL(mul_1) {
    return mul_1(r, a, n, b);
}

KERNEL(addmul_1) {
    return addmul_1(r, a, n, b);
}

KERNEL(addmul_1_compare) {
    return addmul_1_compare(r, a, n, b);
}

KERNEL(submul_1) {
    return submul_1(r, a, n, b);
}

KERNEL(schoolbook) {
    product_by_rows(r, a, m, n);
    return 0;
}

/* The result may overlap m, so each product has to read m[i] again. */
KERNEL(schoolbook_inline) {
    for (size_t i = 0; i < n; i++)
        r[i] = 0;
    for (size_t i = 0; i < n; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < n; j++)
            r[i + j] = multiply_add(a[j], m[i], r[i + j], &carry);
        r[i + n] = carry;
    }
    return 0;
}

KERNEL(comba) {
    product_by_columns(r, a, m, n);
    return 0;
}

/* b is -1/m modulo 2^64, here and below. */
KERNEL(montgomery_fused) {
    for (size_t i = 0; i <= n; i++)
        r[i] = 0;
    for (size_t i = 0; i < n; i++)
        fused_row(r, a, m, n, a[i], b);
    return 0;
}

/* r = t / 2^(64n) modulo m, fully reduced. */
static inline void reduce_fully(uint64_t *r, uint64_t *t, const uint64_t *m, size_t n,
                                uint64_t inverse) {
    uint64_t top = reduce_by_rows(t, m, n, inverse);
    uint64_t borrow = 0;
    for (size_t i = 0; i < n; i++)
        t[i] = subtract_borrow(t[n + i], m[i], &borrow);
    uint64_t keep = -(uint64_t)(top < borrow);
    for (size_t i = 0; i < n; i++)
        r[i] = (t[n + i] & keep) | (t[i] & ~keep);
}

/* The second factor is in the upper half of r. */
KERNEL(montgomery) {
    uint64_t t[2 * LONGEST_ROW];
    product_by_rows(t, a, r + LONGEST_ROW, n);
    reduce_fully(r, t, m, n, b);
    return 0;
}

KERNEL(montgomery_square) {
    uint64_t t[2 * LONGEST_ROW];
    square_by_rows(t, a, n);
    reduce_fully(r, t, m, n, b);
    return 0;
}

/* r = the high half of t once reduced, less m if that carried. */
static inline void finish_montgomery(uint64_t *r, uint64_t *t, const uint64_t *m, size_t n,
                                     uint64_t inverse) {
    uint64_t mask = -reduce_by_rows(t, m, n, inverse);
    uint64_t borrow = 0;
    for (size_t i = 0; i < n; i++)
        r[i] = subtract_borrow(t[n + i], m[i] & mask, &borrow);
}

/* a to the power 65537, in Montgomery form. */
KERNEL(modexp) {
    uint64_t t[2 * LONGEST_ROW];
    for (int i = 0; i < 16; i++) {
        square_by_rows(t, i ? r : a, n);
        finish_montgomery(r, t, m, n, b);
    }
    product_by_rows(t, r, a, n);
    finish_montgomery(r, t, m, n, b);
    return 0;
}

#define JOINED(contender) contender##_rows
#define TABLE_OF(contender) JOINED(contender)
#define ENTRY(name) timed_##name,
row_kernel *const TABLE_OF(CONTENDER)[ROW_KERNEL_COUNT] = {ROW_KERNELS(ENTRY)};
