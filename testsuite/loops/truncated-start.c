/* An index starts from the low bits of a wider number, and the high bits must not come back. */
/* { dg-do run } */
/* A copied loop header would compute the first index ahead of the loop. */
/* { dg-additional-options "-fno-tree-ch" } */
#include "check.h"

enum {
    WORDS = 256,
    LAST = 40
};

static uint64_t operand[WORDS], result[WORDS];

#define FROM_LOW_BITS(name, wide, narrow)                                    \
    DUALCARRY __attribute__((noipa)) uint64_t name(uint64_t b, wide start) { \
        uint64_t carry = 0;                                                  \
        if (start < (wide)1 << 28 << (8 * sizeof(wide) - 32))                \
            for (narrow step = 1;; step++) {                                 \
                wide i = (narrow)((narrow)start + step);                     \
                result[i] = multiply_add(operand[i], b, result[i], &carry);  \
                if ((narrow)((narrow)start + step) >= LAST)                  \
                    break;                                                   \
            }                                                                \
        return carry;                                                        \
    }

FROM_LOW_BITS(byte_of_long, long, uint8_t)
FROM_LOW_BITS(half_of_size, size_t, unsigned)
FROM_LOW_BITS(half_of_int, int, uint16_t)

#define CHECK(name, high_bits)                                                                   \
    for (int low = 0; low < LAST; low++) {                                                       \
        uint64_t b = random_word();                                                              \
        uint64_t expected[WORDS];                                                                \
        fill_operand(operand, WORDS);                                                            \
        fill_operand(result, WORDS);                                                             \
        memcpy(expected, result, sizeof result);                                                 \
        uint64_t carry = mpn_addmul_1(expected + low + 1, operand + low + 1, LAST - low, b);     \
        if (name(b, (high_bits) + low) != carry || memcmp(expected, result, sizeof result) != 0) \
            abort();                                                                             \
    }

int main(void) {
    CHECK(byte_of_long, 1L << 8)
    CHECK(half_of_size, 1UL << 32)
    CHECK(half_of_int, 1 << 16)
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 3 } } */
