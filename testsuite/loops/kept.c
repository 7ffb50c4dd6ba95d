/* A loop that is kept says why. */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -w" } */
#include <dualcarry.h>

#include "../kernels/rows.h"

#define STEP(at) r[at] = multiply_add(a[at], b, r[at], &carry)
#define KEPT(name, ...)                                                             \
    DUALCARRY uint64_t name(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) { \
        uint64_t carry = 0;                                                         \
        for (size_t i = 0; i < n; i++) {                                            \
            __VA_ARGS__;                                                            \
        }                                                                           \
        return carry;                                                               \
    }

void observe(uint64_t);

/* { dg-message "kept.c:20 is kept, as it has a way out that" "" { target *-*-* } .+1 } */
KEPT(two_exits, STEP(i); if (!carry) break)
/* { dg-message "as its length is not known on entry" "" { target *-*-* } .+1 } */
KEPT(shrinking, STEP(i); n = a[i])
/* { dg-message "an address that does not move by a constant step" "" { target *-*-* } .+1 } */
KEPT(scattered, STEP(i *i))
/* { dg-message "as it has an access that some trips skip" "" { target *-*-* } .+1 } */
KEPT(sparse, if (a[i]) STEP(i))
/* { dg-message "as it has an operation that is volatile" "" { target *-*-* } .+1 } */
KEPT(through_volatile, r[i] = multiply_add(((const volatile uint64_t *)a)[i], b, 0, &carry))
/* { dg-message "as it has an asm statement that is not understood" "" { target *-*-* } .+1 } */
KEPT(fenced, STEP(i); __asm__ volatile("" : : : "memory"))
/* { dg-message "as it calls 'observe' at kept.c:32" "" { target *-*-* } .+1 } */
KEPT(calling, STEP(i); observe(carry))

/* Another thread may count on this store, and on its place. */
/* { dg-message "as it has an asm statement that is not understood" "" { target *-*-* } .+1 } */
KEPT(releasing, STEP(i); __asm__ volatile("movq %1, %0" : "=m"(r[n + i]) : "r"(b) : "memory"))

/* The operand is a whole word, and the instruction takes half of one. */
/* { dg-message "as it has an asm statement that is not understood" "" { target *-*-* } .+1 } */
KEPT(half_word, STEP(i); __asm__("movl %k1, %k0" : "+m"(r[i]) : "r"(b)))

#pragma GCC push_options
#pragma GCC optimize "trapv"
/* { dg-message "as it has an operation that is not understood" "" { target *-*-* } .+1 } */
KEPT(trapping, r[i] = (uint64_t)((int64_t)(a[i] * b) + (int64_t)carry); carry = a[i])
#pragma GCC pop_options

/* The paths through these double with each step, and must not be followed one by one. */
#define TIMES_4(X, k) X(k) X((k) + 1) X((k) + 2) X((k) + 3)
#define TIMES_16(X, k) TIMES_4(X, k) TIMES_4(X, (k) + 4) TIMES_4(X, (k) + 8) TIMES_4(X, (k) + 12)
#define TIMES_32(X) TIMES_16(X, 1) TIMES_16(X, 17)
#define SQUARE(k) x = x * x + x;
#define BRANCH(k) x = x >> (k)&1 ? x * b + (k) : x ^ b >> (k);

/* { dg-message "an address that does not move by a constant step" "" { target *-*-* } .+1 } */
KEPT(squarings, uint64_t x = r[i]; TIMES_32(SQUARE) STEP(x))
/* { dg-message "as it has more values than there are registers" "" { target *-*-* } .+1 } */
KEPT(branches, uint64_t x = a[i]; if (x & 1){TIMES_32(BRANCH)} r[i] = x; STEP(i + 1))

/* { dg-final { scan-assembler-not "dualcarry loop" } } */
