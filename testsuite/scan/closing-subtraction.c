/* The closing subtraction is one borrow chain, whose flag selects the result. */
/* { dg-do compile } */
#include <dualcarry.h>

#include "../kernels/montgomery.h"

DUALCARRY void mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                   uint64_t inverse) {
    montgomery(r, a, b, p, inverse, 4);
}

/* { dg-final { scan-assembler-at-most {\scmov} 4 } } */
/* { dg-final { scan-assembler-not {\sj[a-z]+\s} } } */
/* { dg-final { scan-assembler-at-most {\s(?:sub|sbb)q?\s} 5 } } */
/* { dg-final { scan-rewritten 1 {sbb.*cmov} } } */
