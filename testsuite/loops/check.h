/* Checks a loop against an unmarked copy of itself, and against GMP, at every length up to 70 and
 * at 1,000. Its arrays begin or end at a guard page, and lie apart, in place, or a few words to
 * either side of each other. The first mismatch is printed and ends the test. */
#ifndef LOOPS_CHECK_H
#define LOOPS_CHECK_H

#include <dualcarry.h>
#include <gmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "../kernels/rows.h"
#include "../lib/operands.h"

#define ROW_PARAMETERS uint64_t *r, const uint64_t *a, const uint64_t *m, size_t n, uint64_t b
typedef uint64_t row_function(ROW_PARAMETERS);

/* Defines the marked function `name` and the unmarked `name_copy`, both with the given body. */
#define ROW(name, ...)                                            \
    DUALCARRY uint64_t name(ROW_PARAMETERS) {                     \
        __VA_ARGS__;                                              \
    }                                                             \
    __attribute__((noipa)) uint64_t name##_copy(ROW_PARAMETERS) { \
        __VA_ARGS__;                                              \
    }

#define EACH(...)                    \
    for (size_t i = 0; i < n; i++) { \
        __VA_ARGS__;                 \
    }

/* `oracle` may be null, and is asked only for arrays that are apart and not empty. */
#define CHECK_ROW(name, oracle) check_row((struct subject){#name, name, name##_copy, oracle, 1, 0})

/* For a result of scale * n + extra words. */
#define CHECK_WIDE(name, oracle, scale, extra) \
    check_row((struct subject){#name, name, name##_copy, oracle, scale, extra})

struct subject {
    const char *name;
    row_function *rewritten, *copy, *oracle;
    size_t scale, extra;
};

static inline uint64_t gmp_mul_1(ROW_PARAMETERS) {
    return mpn_mul_1(r, a, (mp_size_t)n, b);
}

static inline uint64_t gmp_addmul_1(ROW_PARAMETERS) {
    return mpn_addmul_1(r, a, (mp_size_t)n, b);
}

static inline uint64_t gmp_submul_1(ROW_PARAMETERS) {
    return mpn_submul_1(r, a, (mp_size_t)n, b);
}

static inline uint64_t gmp_product(ROW_PARAMETERS) {
    mpn_mul_n(r, a, m, (mp_size_t)n);
    return 0;
}

static inline uint64_t gmp_square(ROW_PARAMETERS) {
    mpn_sqr(r, a, (mp_size_t)n);
    return 0;
}

enum {
    PAGE_BYTES = 4096,
    AREA_WORDS = 4 * PAGE_BYTES / 8,
    AREAS = 3,
    MARGIN = 8, /* words around the arrays in which a stray store shows */
    LONGEST_SHORT = 70,
    LONG = 1000,
    FARTHEST_OVERLAP = 5,
    ROUNDS = 4
};

static inline uint64_t *guarded_area(int index) {
    static uint64_t *areas[AREAS];
    if (!areas[index]) {
        char *pages = (char *)mmap(NULL, 8 * AREA_WORDS + 2 * PAGE_BYTES, PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED ||
            mprotect(pages + PAGE_BYTES, 8 * AREA_WORDS, PROT_READ | PROT_WRITE) != 0)
            abort();
        areas[index] = (uint64_t *)(pages + PAGE_BYTES);
    }
    return areas[index];
}

/* The result shares the area of operand `shared`, 1 or 2, and starts `shift` words after it. With
 * `shared` 0 it has an area of its own. */
struct layout {
    int shared, shift;
    bool at_end;
};

struct trial {
    uint64_t *arrays[AREAS], *windows[AREAS];
    size_t window_words;
    uint64_t before[AREAS][AREA_WORDS], after[AREAS][AREA_WORDS];
};

static inline void place_arrays(struct trial *trial, struct layout layout, size_t n,
                                size_t result) {
    trial->window_words = result + FARTHEST_OVERLAP + MARGIN;
    for (int i = 0; i < AREAS; i++) {
        uint64_t *area = guarded_area(i);
        trial->windows[i] = layout.at_end ? area + AREA_WORDS - trial->window_words : area;
        trial->arrays[i] = layout.at_end ? area + AREA_WORDS - (i ? n : result) : area;
        fill_operand(trial->before[i], (int)trial->window_words);
    }
    if (!layout.shared)
        return;
    ptrdiff_t excess = layout.at_end ? layout.shift + (ptrdiff_t)(result - n) : -layout.shift;
    if (excess > 0)
        trial->arrays[layout.shared] += layout.at_end ? -excess : excess;
    trial->arrays[0] = trial->arrays[layout.shared] + layout.shift;
}

static inline uint64_t run_trial(struct trial *trial, row_function *function, size_t n,
                                 uint64_t b) {
    for (int i = 0; i < AREAS; i++)
        memcpy(trial->windows[i], trial->before[i], 8 * trial->window_words);
    return function(trial->arrays[0], trial->arrays[1], trial->arrays[2], n, b);
}

static inline void check_layout(const struct subject *subject, struct layout layout, size_t n) {
    static struct trial trial;
    place_arrays(&trial, layout, n, subject->scale * n + subject->extra);
    uint64_t b;
    fill_operand(&b, 1);
    uint64_t returned = run_trial(&trial, subject->rewritten, n, b);
    for (int i = 0; i < AREAS; i++)
        memcpy(trial.after[i], trial.windows[i], 8 * trial.window_words);

    row_function *references[] = {subject->copy, n && !layout.shared ? subject->oracle : NULL};
    for (int reference = 0; reference < 2 && references[reference]; reference++) {
        bool agrees = run_trial(&trial, references[reference], n, b) == returned;
        for (int i = 0; i < AREAS; i++)
            agrees &= memcmp(trial.after[i], trial.windows[i], 8 * trial.window_words) == 0;
        if (!agrees) {
            printf("%s differs from %s at length %zu, with r at operand %d %+d\n", subject->name,
                   reference ? "GMP" : "its copy", n, layout.shared, layout.shift);
            exit(EXIT_FAILURE);
        }
    }
}

static inline void check_length(const struct subject *subject, size_t n, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (int again = 0; again < rounds; again++)
            check_layout(subject, (struct layout){0, 0, round % 2 != 0}, n);
        for (int shared = 1; shared < AREAS; shared++)
            for (int shift = -FARTHEST_OVERLAP; shift <= FARTHEST_OVERLAP; shift++)
                check_layout(subject, (struct layout){shared, shift, round % 2 != 0}, n);
    }
}

static inline void check_row(struct subject subject) {
    for (size_t n = 0; n <= LONGEST_SHORT; n++)
        check_length(&subject, n, ROUNDS);
    check_length(&subject, LONG, 2);
}

#endif
