/* Integers as arrays of 64-bit limbs, the least significant first. */
#ifndef LIMBS_H
#define LIMBS_H

#include <stdint.h>

typedef unsigned __int128 uint128_t;

/* r = a + b. Returns the carry. */
static inline uint64_t limbs_add(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++) {
        uint128_t sum = (uint128_t)a[i] + b[i] + carry;
        r[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    return carry;
}

/* r = a - b. Returns the borrow. */
static inline uint64_t limbs_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t borrow = 0;
    for (int i = 0; i < n; i++) {
        uint128_t difference = (uint128_t)a[i] - b[i] - borrow;
        r[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 64) & 1;
    }
    return borrow;
}

/* r += a * word. Returns the limb that does not fit. */
static inline uint64_t limbs_addmul(uint64_t *r, const uint64_t *a, uint64_t word, int n) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++) {
        uint128_t sum = (uint128_t)a[i] * word + r[i] + carry;
        r[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    return carry;
}

#endif
