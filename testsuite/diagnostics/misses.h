/* Carry work that is kept for a reason that a step mends, and code that only looks like such work.
   notes.sh takes each step. */
#include <assert.h>

#include "../kernels/words.h"

#ifndef NO_ASM
static inline uint64_t high_half(uint64_t a, uint64_t b, uint64_t *low) {
    uint64_t high;
    __asm__("mulq %3; xchgq %0, %0" : "=a"(*low), "=d"(high) : "0"(a), "r"(b) : "cc"); /* asm */
    return high;
}
#else
static inline uint64_t high_half(uint64_t a, uint64_t b, uint64_t *low) {
    *low = a * b;
    return (uint128_t)a * b >> 64;
}
#endif

uint64_t with_asm(uint64_t *r, const uint64_t *a, int n, uint64_t b) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++) { /* row */
        uint64_t low, high = high_half(a[i], b, &low);
        const uint128_t sum = (uint128_t)low + r[i] + carry;
        r[i] = (uint64_t)sum;
        carry = high + (uint64_t)(sum >> 64);
    }
    return carry;
}

uint64_t with_assertion(uint64_t *r, const uint64_t *a, int n, uint64_t b) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++) {
        r[i] = multiply_add(a[i], b, r[i], &carry);
        assert(carry != 1); /* assertion */
    }
    return carry;
}

void elsewhere(uint64_t *r, const uint64_t *a);

void with_call(uint64_t *restrict r, const uint64_t *a) {
    uint64_t t[8], carry = 0;
    elsewhere(t, a); /* call */
    for (int i = 0; i < 8; i++)
        r[i] = add_carry(t[i], a[i], &carry);
}

__attribute__((cold)) uint64_t in_cold_code(uint64_t *r, const uint64_t *a, int n, uint64_t b) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        r[i] = multiply_add(a[i], b, r[i], &carry);
    return carry;
}

uint64_t hash(uint64_t a, uint64_t b) {
    const uint128_t product = (uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

int overflows(uint64_t *r, const uint64_t *a) {
    return __builtin_add_overflow(a[0], a[1], r) || __builtin_add_overflow(a[2], a[3], r + 1) ||
           __builtin_add_overflow(a[4], a[5], r + 2) || __builtin_sub_overflow(r[0], r[1], r + 3);
}
