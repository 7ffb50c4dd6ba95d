/* Times small functions in core cycles, on a host whose cores are shared and whose clock drifts.
 * Needs only timing.c and the C library. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A timed function may touch this many words of each operand and of its result. */
enum {
    TIMING_MAX_WORDS = 32
};

typedef void timing_function(uint64_t *r, const uint64_t *a, const uint64_t *b);

struct timing_job {
    timing_function *function;
    /* Operands of `words` words each. They are copied, and never overlap the result. */
    const uint64_t *a, *b;
    int words;
    /* For latency, the next call's `a` is this call's `r + feedback`. A full product should
     * feed back its high half, which is ready last. */
    int feedback;

    /* Results, in cycles per call; NAN if no sample was quiet. */
    double latency, throughput;
};

/* Takes the jobs in turn for `seconds` in all, and longer if quiet samples are scarce. Shows its
 * progress on stderr. Returns false if it gave up waiting, so that the results are doubtful. */
bool timing_measure(struct timing_job *jobs, size_t count, double seconds);

/* The processor's name, family and model, in a static buffer. */
const char *timing_processor(void);

#endif
