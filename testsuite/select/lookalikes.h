/* Code that auto considers and cannot improve. */
#include "../kernels/words.h"

extern void observe(uint64_t word);

static uint64_t interrupted(const uint64_t *a, const uint64_t *b) {
    uint64_t carry = 0;
    for (int i = 0; i < 12; i++) {
        volatile uint128_t term = (uint128_t)a[i] * b[i];
        observe(add_carry((uint64_t)term, (uint64_t)(term >> 64), &carry));
    }
    return carry;
}

uint64_t caller(const uint64_t *a) {
    return interrupted(a, a + 12);
}
