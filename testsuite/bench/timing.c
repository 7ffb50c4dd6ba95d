/* Timing by quiet samples.
 *
 * A busy sibling hyperthread nearly halves the speed of carry chains, and the time-stamp counter
 * does not follow the core's clock. So a sample is: probe, chain, batch of calls, chain, probe.
 * The chains, of known latency, give ticks per cycle. The probes fill the core's width, and so slow
 * down when it is shared. A sample counts if its chains agree and its probes are near the fastest
 * of the whole run; a result is the median of the samples that count. */
#define _POSIX_C_SOURCE 200809L
#include "timing.h"

#include <cpuid.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    BATCH_TICKS = 20000,
    CHAIN_MULTIPLIES = 2400,
    MULTIPLY_LATENCY = 3,
    PROBE_GROUPS = 4800,
    COPIES_PER_TRIP = 24,
    SAMPLES_PER_TURN = 8,
    ENOUGH_SAMPLES = 25,
};

static const double chain_tolerance = 0.01;
static const double probe_tolerance = 0.08;
/* Cycles per probe group. Even a four-wide core needs only 1.5 when it is not shared. */
static const double slowest_quiet_probe = 1.7;
static const double longest_wait_seconds = 60;

struct numbers {
    double *at;
    size_t count, capacity;
};

/* The samples of one job in one mode: cycles per call, and the slower probe of each. */
struct series {
    const struct timing_job *job;
    bool dependent;
    double *result;
    long call_pairs;
    struct numbers cycles, probes;
};

static void *checked(void *memory) {
    if (!memory) {
        fputs("timing: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static void append(struct numbers *numbers, double value) {
    if (numbers->count == numbers->capacity) {
        numbers->capacity = 2 * numbers->capacity + 64;
        numbers->at = checked(realloc(numbers->at, numbers->capacity * sizeof value));
    }
    numbers->at[numbers->count++] = value;
}

static int compare_numbers(const void *left, const void *right) {
    double x = *(const double *)left;
    double y = *(const double *)right;
    return (x > y) - (x < y);
}

/* Frees the numbers. */
static double take_quantile(struct numbers numbers, double fraction) {
    double value = NAN;
    if (numbers.count > 0) {
        qsort(numbers.at, numbers.count, sizeof value, compare_numbers);
        value = numbers.at[(size_t)(fraction * (double)numbers.count)];
    }
    free(numbers.at);
    return value;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static uint64_t ticks_now(void) {
    uint32_t low;
    uint32_t high;
    __asm__ volatile("lfence; rdtsc; lfence" : "=a"(low), "=d"(high) : : "memory");
    return (uint64_t)high << 32 | low;
}

/* What reading the counter adds to every interval. */
static double counter_overhead(void) {
    enum {
        READINGS = 64
    };
    struct numbers means = {0};
    for (int trial = 0; trial < 100; trial++) {
        uint64_t start = ticks_now();
        for (int i = 1; i < READINGS; i++)
            ticks_now();
        append(&means, (double)(ticks_now() - start) / READINGS);
    }
    return take_quantile(means, 0.1);
}

#define TIMED_LOOP(name, body, copies)                                                \
    __attribute__((noinline)) static double name(void) {                              \
        long trips = (copies) / COPIES_PER_TRIP;                                      \
        uint64_t start = ticks_now();                                                 \
        __asm__ volatile(".p2align 6\n1:\n.rept %c1\n" body "\n.endr\ndec %0\njnz 1b" \
                         : "+r"(trips)                                                \
                         : "i"(COPIES_PER_TRIP)                                       \
                         : "rax", "rcx", "rdx", "r8", "r9", "r10", "cc");             \
        return (double)(ticks_now() - start);                                         \
    }

TIMED_LOOP(chain_ticks, "imul %%rax, %%rax", CHAIN_MULTIPLIES)
TIMED_LOOP(probe_ticks,
           "add %%rax, %%rax; add %%rcx, %%rcx; add %%rdx, %%rdx;"
           "mov %%rbx, %%r8; mov %%rbx, %%r9; mov %%rbx, %%r10",
           PROBE_GROUPS)

/* The operands are on the stack, just above the callee's frame, so that no run is unlucky with
 * addresses that collide modulo the page size. */
__attribute__((noinline, aligned(64))) static double batch_ticks(const struct series *series) {
    const struct timing_job *job = series->job;
    struct {
        _Alignas(64) uint64_t a[TIMING_MAX_WORDS];
        uint64_t b[TIMING_MAX_WORDS], even[2 * TIMING_MAX_WORDS], odd[2 * TIMING_MAX_WORDS];
    } memory = {0};
    size_t size = (size_t)job->words * sizeof(uint64_t);
    uint64_t *even_input = series->dependent ? memory.odd + job->feedback : memory.a;
    uint64_t *odd_input = series->dependent ? memory.even + job->feedback : memory.a;
    memcpy(even_input, job->a, size);
    memcpy(memory.b, job->b, size);

    timing_function *function = job->function;
    uint64_t start = ticks_now();
    for (long left = series->call_pairs; left > 0; left--) {
        function(memory.even, even_input, memory.b);
        function(memory.odd, odd_input, memory.b);
    }
    return (double)(ticks_now() - start);
}

static void size_batch(struct series *series) {
    double fastest = INFINITY;
    series->call_pairs = 16;
    for (int trial = 0; trial < 16; trial++) {
        double ticks = batch_ticks(series);
        fastest = ticks < fastest ? ticks : fastest;
    }
    series->call_pairs = 1 + (long)((double)series->call_pairs * BATCH_TICKS / fastest);
}

static void take_sample(struct series *series, double overhead) {
    double probe_before = probe_ticks() - overhead;
    double chain_before = chain_ticks() - overhead;
    double batch = batch_ticks(series) - overhead;
    double chain_after = chain_ticks() - overhead;
    double probe_after = probe_ticks() - overhead;
    if (fabs(chain_before - chain_after) > chain_tolerance * chain_before)
        return;

    double cycles_per_tick =
        2.0 * CHAIN_MULTIPLIES * MULTIPLY_LATENCY / (chain_before + chain_after);
    double probe = probe_before > probe_after ? probe_before : probe_after;
    append(&series->cycles, batch * cycles_per_tick / (2 * (double)series->call_pairs));
    append(&series->probes, probe * cycles_per_tick / PROBE_GROUPS);
}

static void take_turn(struct series *series, double overhead) {
    batch_ticks(series); /* Other jobs have had the caches and predictors. */
    for (int i = 0; i < SAMPLES_PER_TURN; i++)
        take_sample(series, overhead);
}

/* A low quantile, not the minimum: a probe looks too fast when both its chains were slowed. */
static double quiet_probe(const struct series *all, size_t count) {
    struct numbers probes = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < all[i].probes.count; j++)
            append(&probes, all[i].probes.at[j]);
    return take_quantile(probes, 0.005);
}

/* Returns whether every result rests on enough quiet samples. */
static bool store_results(const struct series *all, size_t count) {
    double quiet = quiet_probe(all, count);
    bool enough = quiet <= slowest_quiet_probe;
    for (const struct series *series = all; series < all + count; series++) {
        struct numbers kept = {0};
        for (size_t i = 0; i < series->probes.count; i++)
            if (fabs(series->probes.at[i] - quiet) <= probe_tolerance * quiet)
                append(&kept, series->cycles.at[i]);
        enough = enough && kept.count >= ENOUGH_SAMPLES;
        *series->result = take_quantile(kept, 0.5);
    }
    return enough;
}

static void sample_for(struct series *all, size_t count, double seconds, const char *activity) {
    const int steps = 10;
    double overhead = counter_overhead();
    double start = seconds_now();
    fprintf(stderr, "%s for %g s ", activity, seconds);
    for (int step = 1; step <= steps; step++) {
        while (seconds_now() < start + seconds * step / steps)
            for (size_t i = 0; i < count; i++)
                take_turn(&all[i], overhead);
        fputc('.', stderr);
    }
    fputc('\n', stderr);
}

bool timing_measure(struct timing_job *jobs, size_t count, double seconds) {
    if (count == 0)
        return true;
    size_t series_count = 2 * count;
    struct series *all = checked(calloc(series_count, sizeof *all));
    for (size_t i = 0; i < series_count; i++) {
        struct timing_job *job = &jobs[i % count];
        all[i].job = job;
        all[i].dependent = i < count;
        all[i].result = all[i].dependent ? &job->latency : &job->throughput;
        size_batch(&all[i]);
    }

    sample_for(all, series_count, seconds, "Timing");
    bool enough = store_results(all, series_count);
    for (int wait = 1; !enough && 2 * wait <= longest_wait_seconds; wait *= 2) {
        sample_for(all, series_count, wait, "Too few quiet samples: going on");
        enough = store_results(all, series_count);
    }

    for (size_t i = 0; i < series_count; i++) {
        free(all[i].cycles.at);
        free(all[i].probes.at);
    }
    free(all);
    return enough;
}

const char *timing_processor(void) {
    static char description[96];
    unsigned brand[13] = {0};
    for (unsigned leaf = 0; leaf < 3; leaf++) {
        unsigned *part = &brand[4 * leaf];
        __cpuid(0x80000002 + leaf, part[0], part[1], part[2], part[3]);
    }
    char *name = (char *)brand;
    for (size_t end = strlen(name); end > 0 && name[end - 1] == ' '; end--)
        name[end - 1] = '\0';

    unsigned leaf1[4];
    __cpuid(1, leaf1[0], leaf1[1], leaf1[2], leaf1[3]);
    unsigned family = (leaf1[0] >> 8 & 0xf) + (leaf1[0] >> 20 & 0xff);
    unsigned model = (leaf1[0] >> 4 & 0xf) | (leaf1[0] >> 12 & 0xf0);
    snprintf(description, sizeof description, "%.48s (family %u, model %u)", name, family, model);
    return description;
}
