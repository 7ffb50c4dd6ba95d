/* The last carry selects at once, and long constants come from memory. */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-cpu=zen5" } */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"

DUALCARRY void saturated(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, p256, p256_inverse, 4);
}

/* { dg-final { scan-rewritten 1 cmov } } */
/* { dg-final { scan-assembler-not {\sbtq?\s|\smovabsq?\s} } } */
