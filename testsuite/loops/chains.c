/* The additions and subtractions between a function's rows, whose whole carry is one bit. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "../kernels/spellings/all.h"
#include "check.h"

/* A function is prepared only if it multiplies. */
#define CHAIN(name, ...) \
    ROW(name, uint64_t carry = 0; __VA_ARGS__; return carry ^ (uint64_t)((uint128_t)b * b >> 64))

#define EACH_ADDITION(X) \
    X(add_carry)         \
    X(add_by_addcarry)   \
    X(add_by_addc)       \
    X(add_by_majority)   \
    X(add_comparing_twice) X(add_comparing_once) X(add_comparing_equal) X(subtract_borrow)

#define BY_STEP(step) CHAIN(step##_chain, EACH(r[i] = step(a[i], m[i], &carry)))
EACH_ADDITION(BY_STEP)

#define LINK(at) r[at] = subtract_borrow(a[at], m[at], &carry)
CHAIN(by_fours, for (; n & ~(size_t)3; n -= 4, r += 4, a += 4, m += 4) LINK(0), LINK(1), LINK(2),
      LINK(3);
      for (; n; n--, r++, a++, m++) LINK(0))

CHAIN(comparison, EACH(subtract_borrow(a[i], m[i], &carry)))

CHAIN(diagonal, EACH(uint128_t square = (uint128_t)a[i] * a[i];
                     r[2 * i] = add_carry(r[2 * i], (uint64_t)square, &carry);
                     r[2 * i + 1] = add_carry(r[2 * i + 1], (uint64_t)(square >> 64), &carry)))

int main(void) {
#define CHECK_STEP(step) CHECK_ROW(step##_chain, NULL);
    EACH_ADDITION(CHECK_STEP)
    CHECK_ROW(by_fours, NULL);
    CHECK_ROW(comparison, NULL);
    CHECK_WIDE(diagonal, NULL, 2, 0);
    return 0;
}

/* { dg-final { scan-file-times "*.loop?.listing" {# (add|sub) row} 12 } } */
/* { dg-final { scan-assembler-times "# dualcarry loop" 12 } } */
