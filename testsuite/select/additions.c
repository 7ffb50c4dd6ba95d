/* In a file that multiplies, auto also takes additions of run-time length. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-auto" } */
#include "../kernels/product.h"
#include "../run/check.h"

void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 4, b, 4);
}

uint64_t add(uint64_t *r, const uint64_t *a, const uint64_t *b, long n) {
    uint64_t carry = 0;
    for (long i = 0; i < n; i++)
        r[i] = add_carry(a[i], b[i], &carry);
    return carry;
}

/* No comparison here looks at the difference. */
uint64_t subtract(uint64_t *r, const uint64_t *a, const uint64_t *b, long n) {
    uint64_t borrow = 0;
    for (long i = 0; i < n; i++) {
        uint64_t x = a[i], y = b[i];
        r[i] = x - y - borrow;
        borrow = (x < y) | ((x == y) & borrow);
    }
    return borrow;
}

int main(void) {
    CHECK_AGAINST_GMP(mul, product_of(4, 4, 8));
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t a[MAX_LIMBS], b[MAX_LIMBS], r[MAX_LIMBS], expected[MAX_LIMBS];
        int n = 1 + trial % MAX_LIMBS;
        fill_operand(a, n);
        fill_operand(b, n);
        REQUIRE(add(r, a, b, n) == mpn_add_n(expected, a, b, n) && mpn_cmp(r, expected, n) == 0);
        REQUIRE(subtract(r, a, b, n) == mpn_sub_n(expected, a, b, n) &&
                mpn_cmp(r, expected, n) == 0);
    }
    return 0;
}

/* { dg-final { scan-assembler {\nadd\.adx\.\d+:(?:(?!\.size).)*# dualcarry loop} } } */
/* { dg-final { scan-assembler {\nsubtract\.adx\.\d+:(?:(?!\.size).)*# dualcarry loop} } } */
