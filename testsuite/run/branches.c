/* Final subtractions and carries that GCC leaves as branches join the multiply's region. */
/* { dg-do run } */
/* { dg-additional-options "-g -fcompare-debug" } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"
#include "check.h"

static inline bool is_below(const uint64_t *t, const uint64_t *p, int n) {
    for (int i = n - 1; i >= 0; i--)
        if (t[i] != p[i])
            return t[i] < p[i];
    return false;
}

static inline void subtract_limbs(uint64_t *r, const uint64_t *t, const uint64_t *p, int n) {
    uint64_t borrow = 0;
    for (int i = 0; i < n; i++)
        r[i] = subtract_borrow(t[i], p[i], &borrow);
}

static inline void on_a_copy(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p,
                             uint64_t inverse, int n) {
    uint64_t t[MAX_LIMBS + 1];
    montgomery_unreduced(t, a, b, p, inverse, n);
    if (t[n] || !is_below(t, p, n))
        subtract_limbs(t, t, p, n);
    copy_limbs(r, t, n);
}

static inline void on_either_way(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[5];
    montgomery_unreduced(t, a, b, generic4, generic4_inverse, 4);
    if (t[4] || !is_below(t, generic4, 4))
        subtract_limbs(r, t, generic4, 4);
    else
        copy_limbs(r, t, 4);
}

static inline void in_the_output(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[5];
    montgomery_unreduced(t, a, b, generic4, generic4_inverse, 4);
    copy_limbs(r, t, 4);
    if (t[4] || !is_below(r, generic4, 4))
        subtract_limbs(r, r, generic4, 4);
}

/* The branch lies between two multiplies. */
static inline void twice(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[3];
    on_a_copy(t, a, b, generic3, generic3_inverse, 3);
    on_a_copy(r, t, t, generic3, generic3_inverse, 3);
}

/* A carry runs on only while the words above overflow. */
static inline void add_rippling(uint64_t sum[3], uint64_t word) {
    if ((sum[0] += word) < word && ++sum[1] == 0)
        sum[2]++;
}

static inline void rippling(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[8];
    product(t, a, 4, b, 4);
    add_rippling(t, a[0]);
    copy_limbs(r, t, 8);
}

uint64_t modulus[4], modulus_inverse;

MARKED_AND_COPY(copied3, on_a_copy(r, a, b, generic3, generic3_inverse, 3))
MARKED_AND_COPY(copied6, on_a_copy(r, a, b, generic6, generic6_inverse, 6))
MARKED_AND_COPY(sparse, on_a_copy(r, a, b, p256, p256_inverse, 4))
MARKED_AND_COPY(run_time, on_a_copy(r, a, b, modulus, modulus_inverse, 4))
MARKED_AND_COPY(either, on_either_way(r, a, b))
MARKED_AND_COPY(in_output, in_the_output(r, a, b))
MARKED_AND_COPY(in_between, twice(r, a, b))
MARKED_AND_COPY(ripple, rippling(r, a, b))

int main(void) {
    copy_limbs(modulus, secp256k1, 4);
    modulus_inverse = secp256k1_inverse;
    CHECK(copied3, montgomery_modulo(generic3, 3));
    CHECK(copied6, montgomery_modulo(generic6, 6));
    CHECK(sparse, montgomery_modulo(p256, 4));
    CHECK(run_time, montgomery_modulo(modulus, 4));
    CHECK(either, montgomery_modulo(generic4, 4));
    CHECK(in_output, montgomery_modulo(generic4, 4));
    CHECK_AGAINST_COPY(in_between);
    CHECK_AGAINST_COPY(ripple);
    return 0;
}

/* { dg-final { scan-rewritten 8 adox } } */
/* { dg-final { scan-rewritten 7 cmov } } */
