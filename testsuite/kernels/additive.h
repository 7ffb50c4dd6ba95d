/* Operations on numbers of n limbs that need no multiply. The includer defines ADC and SBB as the
 * steps of one spelling, and NAMED(name) to give that spelling's functions their names. */
#ifndef KERNELS_ADDITIVE_H
#define KERNELS_ADDITIVE_H

#include "words.h"

static inline uint64_t hidden(uint64_t word) {
    __asm__("" : "+r"(word));
    return word;
}

static inline void choose(uint64_t *r, uint64_t mask, const uint64_t *set, const uint64_t *clear,
                          int n) {
    for (int i = 0; i < n; i++)
        r[i] = (set[i] & mask) | (clear[i] & ~mask);
}

static inline uint64_t mask_unless_zero(const uint64_t *a, int n) {
    uint64_t any = 0;
    for (int i = 0; i < n; i++)
        any |= a[i];
    return -((any | -any) >> 63);
}

/* Not every operation has a use for b and p. */
#define OPERATION(name)                                                       \
    static inline void NAMED(name)(uint64_t * r, const uint64_t *a,           \
                                   __attribute__((unused)) const uint64_t *b, \
                                   __attribute__((unused)) const uint64_t *p, int n)

#endif

static inline uint64_t NAMED(add_limbs)(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        r[i] = ADC(a[i], b[i], &carry);
    return carry;
}

static inline uint64_t NAMED(subtract_limbs)(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                             int n) {
    uint64_t borrow = 0;
    for (int i = 0; i < n; i++)
        r[i] = SBB(a[i], b[i], &borrow);
    return borrow;
}

static inline uint64_t NAMED(add_masked)(uint64_t *r, const uint64_t *a, const uint64_t *p,
                                         uint64_t mask, int n) {
    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        r[i] = ADC(a[i], p[i] & mask, &carry);
    return carry;
}

static inline void NAMED(reduce_once)(uint64_t *r, const uint64_t *t, uint64_t top,
                                      const uint64_t *p, int n) {
    uint64_t less[MAX_LIMBS];
    uint64_t borrow = NAMED(subtract_limbs)(less, t, p, n);
    SBB(top, 0, &borrow);
    choose(r, -borrow, t, less, n);
}

OPERATION(add) {
    NAMED(add_limbs)(r, a, b, n);
}

OPERATION(add_carrying) {
    r[n] = NAMED(add_limbs)(r, a, b, n);
}

OPERATION(subtract) {
    NAMED(subtract_limbs)(r, a, b, n);
}

OPERATION(subtract_borrowing) {
    r[n] = NAMED(subtract_limbs)(r, a, b, n);
}

OPERATION(below) {
    uint64_t t[MAX_LIMBS];
    r[0] = NAMED(subtract_limbs)(t, a, b, n);
}

OPERATION(not_below_mask) {
    uint64_t t[MAX_LIMBS];
    r[0] = NAMED(subtract_limbs)(t, a, p, n) - 1;
}

OPERATION(modular_add) {
    uint64_t t[MAX_LIMBS];
    NAMED(reduce_once)(r, t, NAMED(add_limbs)(t, a, b, n), p, n);
}

/* The mask is the carry less the borrow, which is 1 only for operands that are out of range. */
OPERATION(modular_add_by_difference) {
    uint64_t t[MAX_LIMBS], less[MAX_LIMBS];
    uint64_t carry = NAMED(add_limbs)(t, a, b, n);
    choose(r, hidden(carry - NAMED(subtract_limbs)(less, t, p, n)), t, less, n);
}

OPERATION(modular_add_by_logic) {
    uint64_t t[MAX_LIMBS], less[MAX_LIMBS];
    uint64_t carry = NAMED(add_limbs)(t, a, b, n);
    uint64_t borrow = NAMED(subtract_limbs)(less, t, p, n);
    choose(r, -(carry | (borrow ^ 1)), less, t, n);
}

OPERATION(modular_add_and_back) {
    uint64_t t[MAX_LIMBS];
    uint64_t carry = NAMED(add_limbs)(t, a, b, n);
    uint64_t borrow = NAMED(subtract_limbs)(t, t, p, n);
    NAMED(add_masked)(r, t, p, -(borrow & ~carry), n);
}

OPERATION(modular_add_by_branch) {
    uint64_t t[MAX_LIMBS], modulus[MAX_LIMBS];
    copy_limbs(modulus, p, n);
    uint64_t carry = NAMED(add_limbs)(t, a, b, n);
    uint64_t less[MAX_LIMBS];
    if (carry || !NAMED(subtract_limbs)(less, t, modulus, n))
        NAMED(subtract_limbs)(t, t, modulus, n);
    copy_limbs(r, t, n);
}

OPERATION(modular_subtract) {
    uint64_t t[MAX_LIMBS];
    NAMED(add_masked)(r, t, p, hidden(-NAMED(subtract_limbs)(t, a, b, n)), n);
}

OPERATION(modular_subtract_by_choice) {
    uint64_t t[MAX_LIMBS], more[MAX_LIMBS];
    uint64_t borrow = NAMED(subtract_limbs)(t, a, b, n);
    NAMED(add_limbs)(more, t, p, n);
    choose(r, -borrow, more, t, n);
}

OPERATION(modular_negate) {
    uint64_t t[MAX_LIMBS], zero[MAX_LIMBS] = {0};
    NAMED(add_masked)(r, t, p, -NAMED(subtract_limbs)(t, zero, a, n), n);
}

OPERATION(modular_negate_unless_zero) {
    uint64_t t[MAX_LIMBS];
    uint64_t mask = mask_unless_zero(a, n);
    NAMED(subtract_limbs)(t, p, a, n);
    for (int i = 0; i < n; i++)
        r[i] = t[i] & mask;
}

OPERATION(modular_double) {
    NAMED(modular_add)(r, a, a, p, n);
}

OPERATION(modular_double_by_shifts) {
    uint64_t t[MAX_LIMBS];
    for (int i = 0; i < n; i++)
        t[i] = a[i] << 1 | (i ? a[i - 1] >> 63 : 0);
    NAMED(reduce_once)(r, t, a[n - 1] >> 63, p, n);
}

OPERATION(modular_halve) {
    uint64_t t[MAX_LIMBS + 1];
    t[n] = NAMED(add_masked)(t, a, p, -(a[0] & 1), n);
    for (int i = 0; i < n; i++)
        r[i] = t[i] >> 1 | t[i + 1] << 63;
}

/* Of 2n limbs, modulo p times 2^(64n). */
OPERATION(double_width_add) {
    uint64_t t[2 * MAX_LIMBS];
    uint64_t carry = NAMED(add_limbs)(t, a, b, 2 * n);
    NAMED(reduce_once)(t + n, t + n, carry, p, n);
    copy_limbs(r, t, 2 * n);
}

OPERATION(double_width_subtract) {
    uint64_t t[2 * MAX_LIMBS];
    NAMED(add_masked)(t + n, t + n, p, -NAMED(subtract_limbs)(t, a, b, 2 * n), n);
    copy_limbs(r, t, 2 * n);
}

/* 3a - 2b, each step reduced. */
OPERATION(several_steps) {
    uint64_t s[MAX_LIMBS], t[MAX_LIMBS];
    NAMED(modular_subtract)(s, a, b, p, n);
    NAMED(modular_double)(t, s, s, p, n);
    NAMED(modular_add)(r, t, a, p, n);
}

/* a + b - p + a, with no reduction between. */
OPERATION(several_chains) {
    uint64_t t[MAX_LIMBS];
    NAMED(add_limbs)(t, a, b, n);
    NAMED(subtract_limbs)(t, t, p, n);
    NAMED(add_limbs)(r, t, a, n);
}

#undef ADC
#undef SBB
#undef NAMED
