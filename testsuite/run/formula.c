/* Several multiplies in a row, with additions between them and values live across them, are one
 * region. One that is refused does not cost the others their rewrite. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"
#include "check.h"

static inline void multiply(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, generic4, generic4_inverse, 4);
}

static inline void add(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[5];
    uint64_t carry = 0;
    for (int i = 0; i < 4; i++)
        t[i] = add_carry(a[i], b[i], &carry);
    t[4] = carry;
    subtract_if_not_below(r, t, generic4, 4);
}

/* Each operand is two field elements. */
static inline void point_formula(uint64_t *r, const uint64_t *p, const uint64_t *q) {
    uint64_t xx[4], yy[4], s[4], t[4];
    multiply(xx, p, q);
    multiply(yy, p + 4, q + 4);
    add(s, p, p + 4);
    add(t, q, q + 4);
    multiply(s, s, t);
    add(t, xx, yy);
    multiply(r, t, xx);
    add(r + 4, s, yy);
}

NO_DUALCARRY __attribute__((noipa)) static void multiply_out_of_line(uint64_t *r, const uint64_t *a,
                                                                     const uint64_t *b) {
    multiply(r, a, b);
}

static inline void adding_between_calls(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t s[4], t[4];
    multiply(s, a, b);
    multiply_out_of_line(t, s, b);
    add(s, s, t);
    multiply_out_of_line(r, s, t);
}

__extension__ typedef __int128 int128_t;

/* GCC has one instruction for a signed product, and the plugin has none. */
static inline void beside_signed_products(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 4, b, 4);
    for (int i = 0; i < 24; i++)
        r[8 + i] = (uint64_t)((int128_t)(int64_t)a[4 + i] * (int64_t)b[4 + i] >> 64);
}

/* clang-format off */
MARKED_AND_COPY(formula, point_formula(r, a, b))
/* { dg-message "rewritten: formula of 4 multiplications; \[^;\n\]*predicted(?=\n|$)" "" { target *-*-* } .-1 } */
MARKED_AND_COPY(mixed, beside_signed_products(r, a, b))
/* { dg-message "rewritten: 4x4 product\[^\n\]*partly kept: at formula.c:55, .*no faster" "" { target *-*-* } .-1 } */
MARKED_AND_COPY(between, adding_between_calls(r, a, b))
/* { dg-message "rewritten: 4x4 product\[^\n\]*, then 4-limb addition, conditional subtraction;" "" { target *-*-* } .-1 } */
/* clang-format on */

int main(void) {
    CHECK_AGAINST_COPY(formula);
    CHECK_AGAINST_COPY(mixed);
    CHECK_AGAINST_COPY(between);
    return 0;
}

/* { dg-final { scan-rewritten 3 adox } } */
