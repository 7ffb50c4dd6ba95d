/* With no flag but auto, each point formula and extension-field product is one region, and
 * additions are rewritten in place. The difference has a second one, for overlaps. */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-auto -fplugin-arg-dualcarry-skip=*_copy" } */
#include "../kernels/moduli.h"
#include "../kernels/operations/fp2.h"
#include "../kernels/operations/p256.h"
#include "../kernels/operations/x25519.h"
#include "../run/check.h"

/* Flattened, the copy shares no rewritten helper. */
#define FOUND_AND_COPY(name, ...)                                                           \
    __attribute__((flatten)) void name(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        __VA_ARGS__;                                                                        \
    }                                                                                       \
    __attribute__((flatten, noipa)) void name##_copy(uint64_t *r, const uint64_t *a,        \
                                                     const uint64_t *b) {                   \
        __VA_ARGS__;                                                                        \
    }

FOUND_AND_COPY(sum, p256_add(r, a, b))
FOUND_AND_COPY(difference, mod384_sub(r, a, b, b + 8))
FOUND_AND_COPY(doubling, (void)b, p256_point_double(r, a))
FOUND_AND_COPY(ladder_step, x25519_step(r, a, b))
FOUND_AND_COPY(extension, fp2_mul(r, a, b, b + 12, b[18]))

int main(void) {
    CHECK_AGAINST_COPY(sum);
    CHECK_AGAINST_COPY(difference);
    CHECK_AGAINST_COPY(doubling);
    CHECK_AGAINST_COPY(ladder_step);
    CHECK_AGAINST_COPY(extension);
    return 0;
}

/* { dg-final { rewritten sum difference doubling ladder_step extension } } */
/* { dg-final { kept sum_copy doubling_copy ladder_step_copy extension_copy } } */
/* { dg-final { scan-assembler-not {(sum|difference)\.adx} } } */
/* { dg-final { scan-assembler-times {# dualcarry\n} 6 } } */
