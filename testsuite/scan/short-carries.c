/* A carry selects or masks at once, and a double shift needs no copy. */
/* { dg-do compile } */
/* { dg-additional-options "-mtune=skylake" } */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/unsaturated.h"

DUALCARRY void saturated(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, p256, p256_inverse, 4);
}

DUALCARRY void unsaturated(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    multiply_5x52(r, a, b);
}

/* { dg-final { scan-rewritten 1 cmov } } */
/* { dg-final { scan-rewritten 1 shld } } */
/* { dg-final { scan-assembler-not {\sbtq?\s|\smovabsq?\s} } } */
