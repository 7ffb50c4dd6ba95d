/* What the benchmark has measured, and the two ways in which it shows that. */
#ifndef BENCH_RESULTS_H
#define BENCH_RESULTS_H

#include <stdio.h>

#include "timing.h"

enum contender {
    PLUGIN,
    GCC,
    CLANG,
    HAND,
    CONTENDERS
};

struct result {
    const char *name;
    const char *library; /* whose assembly stands for HAND, or NULL if there is none */
    bool in_summary, in_chart;
    const struct timing_job *jobs; /* by contender */
};

/* As Markdown. */
void print_tables(const struct result *results, size_t count, FILE *out);

/* As SVG: the throughput of the kernels that ask for it, or else of every kernel. */
void print_chart(const struct result *results, size_t count, FILE *out);

#endif
