/* The modulus is a global variable, addressed directly or through the offset table. */
/* { dg-do run } */
#include "../../kernels/montgomery.h"
#include "../any-modulus.h"

uint64_t exported_modulus[4];

MARKED_AND_COPY(mul_static, montgomery(r, a, b, modulus, modulus_inverse, 4))
MARKED_AND_COPY(mul_exported, montgomery(r, a, b, exported_modulus, modulus_inverse, 4))

int main(void) {
    CHECK_OVER_MODULI(mul_static, 4);
    copy_limbs(exported_modulus, modulus, 4);
    CHECK(mul_exported, montgomery_modulo(modulus, 4));
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
