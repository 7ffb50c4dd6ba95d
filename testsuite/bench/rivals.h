/* Hand assembly from packages, for the kernels that have some. */
#ifndef BENCH_RIVALS_H
#define BENCH_RIVALS_H

#include "timing.h"

struct rival {
    const char *kernel, *library;
    timing_function *function;
    int radix_bits;
    bool is_tuned;       /* for this size and processor, as GMP's general routines are not */
    const char *modulus; /* in hexadecimal, if results need only be congruent; else NULL */
};

/* NULL if the kernel has none. */
const struct rival *find_rival(const char *kernel);

/* On reduced operands of `words` words, which is all that the libraries promise. */
bool rival_agrees(const struct rival *rival, timing_function *reference, int words);

#endif
