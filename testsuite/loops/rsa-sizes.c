/* From 24 limbs, a Montgomery product of constant length is too large for the cache of decoded
 * instructions, so auto keeps its loops. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-auto -fplugin-arg-dualcarry-skip=copy*" } */
#define MAX_LIMBS 32
#include <string.h>

#include "../kernels/montgomery.h"
#include "../lib/operands.h"

#define PARAMETERS uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p

typedef void product_function(PARAMETERS);

#define FOUND_AND_COPY(n)                                       \
    __attribute__((flatten, noipa)) void found##n(PARAMETERS) { \
        montgomery(r, a, b, p, p[n], n);                        \
    }                                                           \
    __attribute__((flatten, noipa)) void copy##n(PARAMETERS) {  \
        montgomery(r, a, b, p, p[n], n);                        \
    }

FOUND_AND_COPY(24)
FOUND_AND_COPY(27)
FOUND_AND_COPY(32)

static int differ(product_function *found, product_function *copy) {
    for (int round = 0; round < 200; round++) {
        uint64_t operands[3][MAX_LIMBS + 1];
        uint64_t got[MAX_LIMBS] = {0};
        uint64_t expected[MAX_LIMBS] = {0};
        for (int i = 0; i < 3; i++)
            fill_operand(operands[i], MAX_LIMBS + 1);
        found(got, operands[0], operands[1], operands[2]);
        copy(expected, operands[0], operands[1], operands[2]);
        if (memcmp(got, expected, sizeof got) != 0)
            return 1;
    }
    return 0;
}

int main(void) {
    return differ(found24, copy24) || differ(found27, copy27) || differ(found32, copy32);
}

/* { dg-final { rewritten found24 found27 found32 } } */
/* Written out, the smallest alone would have 1,152. */
/* { dg-final { scan-assembler-at-most "mulx" 1000 } } */
