/* A row is found however its multiply and its carries are spelled. */
/* { dg-do run } */
#include "../kernels/spellings/all.h"
#include "check.h"

#define EACH_ROW_STEP(X) \
    X(compare)           \
    X(branch)            \
    X(overflow)          \
    X(below)             \
    X(sign_mask)         \
    X(halves_steps)      \
    X(halves_middle) X(halves_carries) X(halves_cross) X(asm_mul) X(asm_rows) X(asm_flag)

#define BY_STEP(name)                   \
    ROW(name##_row, uint64_t carry = 0; \
        for (size_t i = 0; i < n; i++) r[i] = name##_step(a[i], b, r[i], &carry); return carry)
EACH_ROW_STEP(BY_STEP)

/* One carry bit runs along the product's halves, and another along the result. */
#define EACH_ADDITION(X) \
    X(add_carry)         \
    X(add_by_addcarry)   \
    X(add_by_subborrow)  \
    X(add_by_addc)       \
    X(add_by_majority)   \
    X(add_comparing_twice) X(add_comparing_once) X(add_comparing_equal) X(add_by_asm)

#define BY_TWO_BITS(add)                                                                      \
    ROW(                                                                                      \
        add##_row, uint64_t high = 0, first = 0, second = 0; for (size_t i = 0; i < n; i++) { \
            uint64_t previous = high;                                                         \
            uint64_t low = add(multiply_by_mulx(a[i], b, &high), previous, &first);           \
            r[i] = add(r[i], low, &second);                                                   \
        } return high + first + second)
EACH_ADDITION(BY_TWO_BITS)

#define EACH_COLUMN_STEP(X) X(comba) X(comba_wide) X(overflow_wide) X(asm_columns)

#define BY_COLUMN(name)                                                                       \
    ROW(name##_column, struct column sum = {b, ~b, b / 3};                                    \
        for (size_t i = 0; i < n; i++) name##_step(&sum, a[i], m[n - 1 - i]); r[0] = sum.low; \
        r[1] = sum.middle; return sum.high)
EACH_COLUMN_STEP(BY_COLUMN)

int main(void) {
#define CHECK_ADDMUL(name) CHECK_ROW(name##_row, gmp_addmul_1);
    EACH_ROW_STEP(CHECK_ADDMUL)
    EACH_ADDITION(CHECK_ADDMUL)
#define CHECK_COLUMN(name) CHECK_WIDE(name##_column, NULL, 1, 2);
    EACH_COLUMN_STEP(CHECK_COLUMN)
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 25 } } */
