/* A multiply modulo 2^255 - 19 on four full limbs, reduced by folding the high half down. */
#ifndef KERNELS_SOLINAS_H
#define KERNELS_SOLINAS_H

#include "product.h"

/* r is congruent to a * b, and any four words are a valid operand or result. */
static inline void solinas_25519(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    const uint64_t fold = 38; /* 2^256 mod p */
    uint64_t t[8];
    product_direct(t, a, 4, b, 4);

    uint64_t carry = add_row(t, t + 4, 4, fold) * fold;
    for (int i = 0; i < 4; i++)
        t[i] = add_carry(t[i], 0, &carry);
    /* A sum that wrapped is tiny, so this last fold cannot carry. */
    t[0] += carry * fold;
    copy_limbs(r, t, 4);
}

#endif
