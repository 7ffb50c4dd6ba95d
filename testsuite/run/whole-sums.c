/* Orders of addition that must still be read as one sum. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/montgomery.h"
#include "../kernels/spellings/shapes.h"
#include "check.h"

/* It is 1 modulo 2^64, so a quotient is minus its column's word. */
static const uint64_t one_mod_word[3] = {1, 0xb3618e1ca06d7a69, 0xac9f21df74f09af5};

/* The first chain has one word of each product, and ends in a high word that has just room for its
 * carry. */
static inline void carry_into_high_word(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t low[5], high[5], t[5];
    for (int i = 0; i < 5; i++)
        low[i] = wide_product(a[i], b[i], &high[i]);
    uint64_t carry = 0;
    t[0] = low[0];
    t[1] = add_carry(high[0], low[1], &carry);
    t[2] = add_carry(high[2], low[3], &carry);
    t[3] = high[4] + carry;
    carry = 0;
    t[1] = add_carry(t[1], low[2], &carry);
    t[2] = add_carry(t[2], high[1], &carry);
    t[3] = add_carry(t[3], high[3], &carry);
    t[4] = carry;
    carry = 0;
    t[2] = add_carry(t[2], low[4], &carry);
    t[3] = add_carry(t[3], 0, &carry);
    t[4] += carry;
    copy_limbs(r, t, 5);
}

/* clang-format off */
MARKED_AND_COPY(negated, montgomery(r, a, b, one_mod_word, UINT64_MAX, 3))
/* { dg-message "rewritten: 3x3 product, Montgomery reduction by a constant modulus, conditional" "" { target *-*-* } .-1 } */
MARKED_AND_COPY(roomy, carry_into_high_word(r, a, b))
/* { dg-message "rewritten: sum of 5 products;" "" { target *-*-* } .-1 } */
/* clang-format on */

int main(void) {
    CHECK(negated, montgomery_modulo(one_mod_word, 3));
    CHECK_AGAINST_COPY(roomy);
    return 0;
}

/* { dg-final { scan-rewritten 2 mulx } } */
