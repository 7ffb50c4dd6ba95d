/* The whole product first, then all the rows of the reduction. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

static inline void separate(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                            uint64_t inverse, int n) {
    uint64_t t[2 * MAX_LIMBS + 1];
    clear_limbs(t, n);
    for (int i = 0; i < n; i++)
        t[n + i] = add_row(t + i, a, n, b[i]);

    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        t[n + i] = add_carry(t[n + i], add_row(t + i, p, n, t[i] * inverse), &carry);
    t[2 * n] = carry;
    subtract_if_not_below(r, t + n, p, n);
}

MARKED_AND_COPY(mul_generic4, separate(r, a, b, generic4, generic4_inverse, 4))
MARKED_AND_COPY(mul_p256, separate(r, a, b, p256, p256_inverse, 4))
MARKED_AND_COPY(mul_generic6, separate(r, a, b, generic6, generic6_inverse, 6))

int main(void) {
    CHECK(mul_generic4, montgomery_modulo(generic4, 4));
    CHECK(mul_p256, montgomery_modulo(p256, 4));
    CHECK(mul_generic6, montgomery_modulo(generic6, 6));
    return 0;
}

/* { dg-final { scan-rewritten 3 adox } } */
