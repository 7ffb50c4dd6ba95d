/* A multiply in a loop of unknown length, whose limbs and counter are live around the back edge. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

static int rounds;

static inline void multiply_repeatedly(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t x[4];
    copy_limbs(x, a, 4);
    for (int i = 0; i < rounds; i++)
        montgomery(x, x, b, generic4, generic4_inverse, 4);
    copy_limbs(r, x, 4);
}

MARKED_AND_COPY(mul, multiply_repeatedly(r, a, b))

int main(void) {
    for (rounds = 0; rounds < 4; rounds++)
        CHECK_AGAINST_COPY(mul);
    rounds = 1;
    CHECK_AGAINST_GMP(mul, montgomery_modulo(generic4, 4));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
