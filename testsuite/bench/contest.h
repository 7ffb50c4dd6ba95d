/* What the benchmark and the demo share: the checks before any timing, and the jobs to time. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../lib/operands.h"
#include "../lib/processor.h"
#include "timing.h"

enum {
    AGREEMENT_TRIALS = 20000
};

static const char doubtful_timing[] = "**The core was seldom quiet: these figures are doubtful.**";

static inline void require_adx(void) {
    if (!processor_has_adx()) {
        fputs("This processor lacks BMI2 or ADX, so it cannot run the rewritten code.\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static inline bool functions_agree(timing_function *first, timing_function *second, int words) {
    for (int trial = 0; trial < AGREEMENT_TRIALS; trial++) {
        uint64_t a[TIMING_MAX_WORDS];
        uint64_t b[TIMING_MAX_WORDS];
        uint64_t results[2][TIMING_MAX_WORDS] = {{0}};
        fill_operand(a, words);
        fill_operand(b, words);
        first(results[0], a, b);
        second(results[1], a, b);
        if (memcmp(results[0], results[1], sizeof results[0]) != 0)
            return false;
    }
    return true;
}

/* A job on fixed uniform operands, the same for every function. */
static inline struct timing_job job_for(timing_function *function, int words, int feedback) {
    static uint64_t operands[2 * TIMING_MAX_WORDS];
    if (operands[0] == 0)
        for (int i = 0; i < 2 * TIMING_MAX_WORDS; i++)
            operands[i] = random_word();
    return (struct timing_job){.function = function,
                               .a = operands,
                               .b = operands + TIMING_MAX_WORDS,
                               .words = words,
                               .feedback = feedback};
}

#endif
