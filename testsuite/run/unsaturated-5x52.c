/* Five limbs of radix 2^52. On limbs that are too large it must wrap just as the source does. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/unsaturated.h"
#include "check.h"

MARKED_AND_COPY(mul, multiply_5x52(r, a, b))

int main(void) {
    CHECK(mul, congruent_modulo(secp256k1, 5, 52, 53));
    return 0;
}

/* { dg-final { scan-rewritten 1 mul } } */
