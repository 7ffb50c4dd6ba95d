/* Which code a row gets, and its dumps. */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=. -mtune=skylake" } */
#include <dualcarry.h>

#include "../kernels/rows.h"

#define ADDMUL(name)                                                      \
    uint64_t name(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) { \
        return addmul_1(r, a, n, b);                                      \
    }

DUALCARRY ADDMUL(fast)
DUALCARRY __attribute__((optimize("Os"))) ADDMUL(small)

    DUALCARRY uint64_t short_row(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    return addmul_1(r, a, n % 4, b);
}

/* The row is unrolled, runs on both chains, and leaves a carry in a flag between blocks. */
/* { dg-final { scan-file "*.fast.loop1.listing" {trips: (\d\d|[2-9]); %r\w+ lacks [CO]F} } } */
/* { dg-final { scan-file "*.fast.loop1.listing" {adox[^#]*adcx|adcx[^#]*adox} } } */
/* { dg-final { scan-file "*.fast.loop1.simplified.ir" {= mul } } } */
/* { dg-final { scan-file-times "*.small.loop1.listing" {mulx} 1 } } */
/* { dg-final { scan-file-at-most "*.short_row.loop1.listing" {mulx} 3 } } */
/* { dg-final { scan-file-not "*.short_row.loop1.listing" {jnz|jmp} } } */
/* { dg-final { compiles-the-same-again } } */
