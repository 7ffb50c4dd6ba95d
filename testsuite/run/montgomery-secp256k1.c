/* secp256k1: the prime is one word short of a power of two. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

MARKED_AND_COPY(mul_secp256k1, montgomery(r, a, b, secp256k1, secp256k1_inverse, 4))

int main(void) {
    CHECK(mul_secp256k1, montgomery_modulo(secp256k1, 4));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
