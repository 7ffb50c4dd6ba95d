/* Reductions modulo NIST's primes that add 32-bit pieces in a signed accumulator. */
#ifndef KERNELS_PIECES_H
#define KERNELS_PIECES_H

#include "moduli.h"
#include "words.h"

static inline void split_words(int64_t *x, const uint64_t *wide, int n) {
    for (int i = 0; i < n; i++) {
        x[2 * i] = (uint32_t)wide[i];
        x[2 * i + 1] = (int64_t)(wide[i] >> 32);
    }
}

/* Carries 2n columns into n words, and returns what is left above them. */
static inline int64_t carry_columns(uint64_t *r, const int64_t *columns, int n) {
    int64_t sum = 0;
    for (int i = 0; i < n; i++) {
        sum += columns[2 * i];
        uint64_t low = (uint32_t)sum;
        sum = (sum >> 32) + columns[2 * i + 1];
        r[i] = low | (uint64_t)sum << 32;
        sum >>= 32;
    }
    return sum;
}

/* r = t - excess, plus p if that is negative. */
static inline void correct(uint64_t *r, uint64_t *t, const uint64_t *excess, const uint64_t *p,
                           int n) {
    uint64_t borrow = 0;
    for (int i = 0; i < n; i++)
        t[i] = subtract_borrow(t[i], excess[i], &borrow);
    uint64_t carry = 0;
    for (int i = 0; i < n; i++)
        r[i] = add_carry(t[i], p[i] & -borrow, &carry);
}

/* Reduces 8 words. Five times p keeps the total positive. */
static inline void reduce_p256(uint64_t *r, const uint64_t *wide) {
    int64_t x[16];
    split_words(x, wide, 8);
    const int64_t columns[8] = {
        x[0] + x[8] + x[9] - x[11] - x[12] - x[13] - x[14] - 5,
        x[1] + x[9] + x[10] - x[12] - x[13] - x[14] - x[15],
        x[2] + x[10] + x[11] - x[13] - x[14] - x[15],
        x[3] + 2 * x[11] + 2 * x[12] + x[13] - x[15] - x[8] - x[9] + 5,
        x[4] + 2 * x[12] + 2 * x[13] + x[14] - x[9] - x[10],
        x[5] + 2 * x[13] + 2 * x[14] + x[15] - x[10] - x[11],
        x[6] + 3 * x[14] + 2 * x[15] + x[13] - x[8] - x[9] + 5,
        x[7] + 3 * x[15] + x[8] - x[10] - x[11] - x[12] - x[13] - 5,
    };
    uint64_t t[4];
    uint64_t top = (uint64_t)(carry_columns(t, columns, 4) + 5);
    /* (top + 1) * p, less top * 2^256 */
    const uint64_t excess[4] = {p256[0] - top, p256[1] + (top << 32), 0,
                                p256[3] + top - (top << 32)};
    correct(r, t, excess, p256, 4);
}

/* Gives 7 words that are congruent to the 12, the last one signed. */
static inline void fold_p384(uint64_t *r, const uint64_t *wide) {
    int64_t x[24];
    split_words(x, wide, 12);
    const int64_t columns[12] = {
        x[0] + x[12] + x[20] + x[21] - x[23],
        x[1] + x[13] + x[22] + x[23] - x[12] - x[20],
        x[2] + x[14] + x[23] - x[13] - x[21],
        x[3] + x[12] + x[15] + x[20] + x[21] - x[14] - x[22] - x[23],
        x[4] + x[12] + x[13] + x[16] + x[20] + 2 * x[21] + x[22] - x[15] - 2 * x[23],
        x[5] + x[13] + x[14] + x[17] + x[21] + 2 * x[22] + x[23] - x[16],
        x[6] + x[14] + x[15] + x[18] + x[22] + 2 * x[23] - x[17],
        x[7] + x[15] + x[16] + x[19] + x[23] - x[18],
        x[8] + x[16] + x[17] + x[20] - x[19],
        x[9] + x[17] + x[18] + x[21] - x[20],
        x[10] + x[18] + x[19] + x[22] - x[21],
        x[11] + x[19] + x[20] + x[23] - x[22],
    };
    r[6] = (uint64_t)carry_columns(r, columns, 6);
}

#endif
