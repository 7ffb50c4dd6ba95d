/* Seeded operands for the run tests, the benchmark and the demo. */
#ifndef LIB_OPERANDS_H
#define LIB_OPERANDS_H

#include <stdint.h>

/* The top halves of two steps of a linear congruential generator, whose low bits are poor. */
static inline uint64_t random_word(void) {
    static uint64_t state = 1;
    uint64_t word = 0;
    for (int half = 0; half < 2; half++) {
        state = state * UINT64_C(6364136223846793005) + 1;
        word = word << 32 | state >> 32;
    }
    return word;
}

/* Uniform words would almost never make a carry ripple, or a high half reach its bound. */
static inline uint64_t carry_heavy_word(void) {
    uint64_t power = UINT64_C(1) << random_word() % 64;
    uint64_t small = random_word() % 3;
    const uint64_t choices[] = {UINT64_MAX, UINT64_MAX, ~small, 0, small, power, -power, power - 1};
    return choices[random_word() % (sizeof choices / sizeof *choices)];
}

/* Each call picks a mixture: uniform, carry-heavy, both, or all ones but for a few words. */
static inline void fill_operand(uint64_t *words, int count) {
    uint64_t mixture = random_word() % 4;
    for (int i = 0; i < count; i++) {
        if (mixture == 0 || (mixture == 1 && random_word() % 2))
            words[i] = random_word();
        else if (mixture == 2 && random_word() % 8)
            words[i] = UINT64_MAX;
        else
            words[i] = carry_heavy_word();
    }
}

#endif
