/* A mask is followed through a value barrier, even a volatile one. A volatile barrier whose result
 * is unused makes the compiler compute its operand, and stays. */
/* { dg-do run } */
#include "../kernels/spellings/carries.h"
#define ADC wide_adc
#define SBB wide_sbb
#define NAMED(name) name
#include "../kernels/additive.h"
#include "check.h"

static inline void lesser(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[6];
    uint64_t mask = -subtract_limbs(t, a, b, 6);
    __asm__ volatile("" : "+r"(mask));
    choose(t, mask, a, b, 6);
    copy_limbs(r, t, 6);
}

static inline void timed(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[6];
    uint64_t borrow = subtract_limbs(t, a, b, 6);
    __asm__ volatile("" : "+r"(borrow));
    add_limbs(r, a, b, 6);
}

MARKED_AND_COPY(followed, lesser(r, a, b))
MARKED_AND_COPY(unused, timed(r, a, b))

int main(void) {
    CHECK_AGAINST_COPY(followed);
    CHECK_AGAINST_COPY(unused);
    return 0;
}

/* { dg-final { rewritten followed unused } } */
/* { dg-final { scan-rewritten 1 cmov } } */
/* { dg-final { scan-rewritten 2 sbb } } */
