/* AddressSanitizer instruments later, and would not see the accesses of the new code. */
/* { dg-additional-options "-fsanitize=address -fplugin-arg-dualcarry-quiet" } */
#include <dualcarry.h>

#include "../kernels/rows.h"

DUALCARRY uint64_t row(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    return addmul_1(r, a, n, b);
}

/* { dg-final { scan-assembler-not "dualcarry loop" } } */
/* { dg-final { scan-assembler "__asan_report_load8" } } */
