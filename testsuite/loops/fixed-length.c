/* A lone row of constant length stays a loop if its result may overlap its operand. */
/* { dg-do run } */
#include "check.h"

#define FIXED(row) return n < 24 ? 0 : row(r, a, 24, b)

static inline uint64_t through_local(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t t[24];
    const uint64_t carry = mul_1(t, a, n, b);
    memcpy(r, t, sizeof t);
    return carry;
}

ROW(mul, FIXED(mul_1))
ROW(addmul, FIXED(addmul_1))
ROW(apart, FIXED(through_local))

int main(void) {
    CHECK_ROW(mul, NULL);
    CHECK_ROW(addmul, NULL);
    CHECK_ROW(apart, NULL);
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 2 } } */
/* { dg-final { scan-rewritten 3 mulx } } */
