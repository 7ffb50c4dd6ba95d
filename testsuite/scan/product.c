/* A 4x4 product is sixteen multiplies on two chains, with no spill and no carry saved as a word. */
/* { dg-do compile } */
#include <dualcarry.h>

#include "../kernels/product.h"

DUALCARRY void mul(uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {
    product_direct(r, a, 4, b, 4);
}

/* { dg-final { scan-assembler-times {\smulx} 16 } } */
/* { dg-final { scan-rewritten 1 adox } } */
/* { dg-final { scan-rewritten 1 adc } } */
/* { dg-final { scan-assembler-not {\sset[a-z]+\s|\(%rsp\)} } } */
/* A plain add would stall behind the multiplies on Intel's cores. */
/* { dg-final { scan-assembler-not {\saddq?\s} } } */
