/* A fold modulo 2^255 - 19, whose last addition drops a carry that cannot happen. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "../kernels/solinas.h"
#include "../kernels/moduli.h"
#include "check.h"

MARKED_AND_COPY(mul, solinas_25519(r, a, b))

int main(void) {
    CHECK(mul, congruent_modulo(p25519, 4, 64, 64));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
/* GCC 13 would make the products by 38 of shifts. */
/* { dg-final { scan-file "*.mul.1.sums" {4x4 product, 2 Solinas folds} } } */
