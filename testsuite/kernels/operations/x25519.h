/* A step of the Montgomery ladder modulo 2^255 - 19. Any four words are a valid field element, and
 * results are reduced no further. */
#ifndef KERNELS_OPERATIONS_X25519_H
#define KERNELS_OPERATIONS_X25519_H

#include "../solinas.h"
#include "field.h"

/* r = t + top * 2^256, which is t + top * 38, for a small top. */
static inline void f25519_fold(uint64_t *r, const uint64_t *t, uint64_t top) {
    uint64_t sum[4];
    uint64_t carry = top * 38;
    for (int i = 0; i < 4; i++)
        sum[i] = add_carry(t[i], 0, &carry);
    /* A sum that wrapped is tiny, so this cannot carry. */
    sum[0] += -carry & 38;
    copy_limbs(r, sum, 4);
}

static inline void f25519_add(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[4];
    uint64_t carry = add_limbs(t, a, b, 4);
    f25519_fold(r, t, carry);
}

static inline void f25519_sub(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[4];
    uint64_t excess[4] = {-subtract_limbs(t, a, b, 4) & 38, 0, 0, 0};
    uint64_t borrow = subtract_limbs(t, t, excess, 4);
    /* A difference that wrapped is huge, so this cannot borrow. */
    t[0] -= -borrow & 38;
    copy_limbs(r, t, 4);
}

static inline void f25519_mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    solinas_25519(r, a, b);
}

static inline void f25519_sqr(uint64_t *r, const uint64_t *a) {
    uint64_t t[8];
    square(t, a, 4);
    uint64_t top = add_row(t, t + 4, 4, 38);
    f25519_fold(r, t, top);
}

static inline void f25519_scale(uint64_t *r, const uint64_t *a, uint64_t small) {
    uint64_t t[4] = {0};
    uint64_t top = add_row(t, a, 4, small);
    f25519_fold(r, t, top);
}

/* The state is x and z of two points. They are swapped if the low bit of base[4] is set; then the
 * first is doubled, and the second becomes their sum. base[0..4) is the x of their difference.
 * 5 products and 4 squares. */
static inline void x25519_step(uint64_t *r, const uint64_t *state, const uint64_t *base) {
    uint64_t first[8];
    uint64_t second[8];
    uint64_t sum[4];
    uint64_t difference[4];
    uint64_t s[4];
    uint64_t t[4];
    uint64_t u[4];

    uint64_t swap = -(base[4] & 1);
    for (int i = 0; i < 8; i++) {
        uint64_t change = (state[i] ^ state[8 + i]) & swap;
        first[i] = state[i] ^ change;
        second[i] = state[8 + i] ^ change;
    }

    f25519_sub(s, second, second + 4);
    f25519_sub(difference, first, first + 4);
    f25519_add(sum, first, first + 4);
    f25519_add(t, second, second + 4);
    f25519_mul(s, s, sum);
    f25519_mul(t, t, difference);
    f25519_sqr(difference, difference);
    f25519_sqr(sum, sum);

    f25519_add(u, s, t);
    f25519_sub(t, s, t);
    f25519_mul(r, sum, difference);
    f25519_sub(sum, sum, difference);
    f25519_sqr(t, t);
    f25519_scale(s, sum, 121666);
    f25519_sqr(r + 8, u);
    f25519_add(s, s, difference);
    f25519_mul(r + 12, base, t);
    f25519_mul(r + 4, sum, s);
}

#endif
