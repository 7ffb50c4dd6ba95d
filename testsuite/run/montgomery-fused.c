/* One inner loop adds a row of the product and a row of the reduction, with a carry for each. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

static inline void fused(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                         uint64_t inverse, int n) {
    uint64_t t[MAX_LIMBS + 1];
    clear_limbs(t, n + 1);
    for (int i = 0; i < n; i++) {
        uint64_t product_carry = 0;
        uint64_t reduction_carry = 0;
        uint64_t low = multiply_add(a[0], b[i], t[0], &product_carry);
        uint64_t quotient = low * inverse;
        multiply_add(quotient, p[0], low, &reduction_carry);
        for (int j = 1; j < n; j++) {
            low = multiply_add(a[j], b[i], t[j], &product_carry);
            t[j - 1] = multiply_add(quotient, p[j], low, &reduction_carry);
        }
        uint64_t top = t[n];
        t[n - 1] = add_carry(product_carry, reduction_carry, &top);
        t[n] = top;
    }
    subtract_if_not_below(r, t, p, n);
}

MARKED_AND_COPY(mul_generic4, fused(r, a, b, generic4, generic4_inverse, 4))
MARKED_AND_COPY(mul_p256, fused(r, a, b, p256, p256_inverse, 4))
MARKED_AND_COPY(mul_generic6, fused(r, a, b, generic6, generic6_inverse, 6))

int main(void) {
    CHECK(mul_generic4, montgomery_modulo(generic4, 4));
    CHECK(mul_p256, montgomery_modulo(p256, 4));
    CHECK(mul_generic6, montgomery_modulo(generic6, 6));
    return 0;
}

/* { dg-final { scan-rewritten 3 adox } } */
