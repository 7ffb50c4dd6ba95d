/* Ten Montgomery products of 9 limbs in one function, against GCC's loops. */
#include "../kernels/montgomery.h"
#include "../run/check.h"

enum {
    LIMBS = 9
};

static inline void five_products(uint64_t *t, const uint64_t *a, const uint64_t *p) {
    montgomery(t, t, a, p, p[LIMBS], LIMBS);
    montgomery(t, t, t, p, p[LIMBS], LIMBS);
    montgomery(t, a, t, p, p[LIMBS], LIMBS);
    montgomery(t, t, a + 1, p, p[LIMBS], LIMBS);
    montgomery(t, t, a + 2, p, p[LIMBS], LIMBS);
}

MARKED_AND_COPY(power, five_products(r, a, b), five_products(r, a + 3, b))

int main(void) {
    CHECK_AGAINST_COPY(power);
    return 0;
}
