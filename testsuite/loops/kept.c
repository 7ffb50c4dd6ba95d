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

/* { dg-message "line 20 is kept, as it has more than one way out" "" { target *-*-* } .+1 } */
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
/* { dg-message "as it has a call" "" { target *-*-* } .+1 } */
KEPT(calling, STEP(i); observe(carry))

/* { dg-final { scan-assembler-not "dualcarry loop" } } */
