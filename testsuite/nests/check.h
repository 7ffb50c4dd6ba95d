/* Adds to the checks of a loop every overlap of its result with an operand, at lengths that blocks
 * take. */
#ifndef NESTS_CHECK_H
#define NESTS_CHECK_H

#include "../loops/check.h"

/* The result has 2n + 2 words. */
#define CHECK_NEST(name, oracle) \
    check_nest((struct subject){#name, name, name##_copy, oracle, 2, 2})

enum {
    LONGEST_SWEPT = 32,
    SWEPT_WORDS = 6 * LONGEST_SWEPT + 16
};

static inline void check_overlap(const struct subject *subject, size_t n, int shared, int shift) {
    uint64_t words[2][SWEPT_WORDS], other[LONGEST_SWEPT], returned[2], b;
    fill_operand(words[0], SWEPT_WORDS);
    fill_operand(other, LONGEST_SWEPT);
    fill_operand(&b, 1);
    memcpy(words[1], words[0], sizeof words[0]);
    for (int i = 0; i < 2; i++) {
        uint64_t *operand = words[i] + 2 * LONGEST_SWEPT + 8;
        returned[i] = (i ? subject->copy : subject->rewritten)(
            operand + shift, shared == 1 ? operand : other, shared == 2 ? operand : other, n, b);
    }
    if (returned[0] != returned[1] || memcmp(words[0], words[1], sizeof words[0]) != 0) {
        printf("%s differs from its copy at length %zu, with r at operand %d %+d\n", subject->name,
               n, shared, shift);
        exit(EXIT_FAILURE);
    }
}

static inline void check_nest(struct subject subject) {
    for (size_t n = 0; n <= LONGEST_SHORT; n++)
        check_length(&subject, n, 2);
    for (int n = 8; n <= LONGEST_SWEPT; n += 8)
        for (int shared = 1; shared < AREAS; shared++)
            for (int shift = -2 * n - 4; shift <= n + 2; shift++)
                check_overlap(&subject, (size_t)n, shared, shift);
    check_layout(&subject, (struct layout){0, 0, true}, LONG);
}

#endif
