/* A double shift whose low word lives on overwrites the high one, and needs no copy. */
/* { dg-do compile } */
/* { dg-additional-options "-mtune=skylake" } */
#include <dualcarry.h>

#include "../kernels/unsaturated.h"

DUALCARRY void unsaturated(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    multiply_5x52(r, a, b);
}

/* { dg-final { scan-rewritten 1 shld } } */
