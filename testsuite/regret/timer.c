/* Usage: timer adx|baseline SECONDS, with lines of "PLAIN TESTED LENGTH" as input.
 *
 * PLAIN and TESTED are entries to two builds of a `kernel(r, a, b)`, linked into this program. A
 * kernel may use 64 words of r, 32 of a and 64 of b. b[40] is the length, and b[41] a number of
 * trips for a loop. A timing job's b is shorter than that, so an entry takes a pointer to b.
 *
 * Each line is answered with "fault: WHAT", or with the latency and throughput of PLAIN and then of
 * TESTED, in cycles. With 0 seconds it only compares the results. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../bench/timing.h"
#include "../fuzz/call.h"
#include "../lib/operands.h"

enum {
    WORDS = 2 * TIMING_MAX_WORDS,
    LENGTH_INDEX = 40,
    TRIPS_INDEX = 41,
    TRIPS = 6,
    LONGEST = 32,
    MOST_PAIRS = 4096,
    TRIALS = 100,
    SECONDS_FOR_TRIALS = 20,
    ADX_IN_FEATURES2 = 1 << 8,
    EXIT_DOUBTFUL = 3,
};

/* What the fuzzer's statements may name. */
word shared[SHARED_WORDS];
_Thread_local word per_thread[SHARED_WORDS];

/* Part of libgcc's record of the processor. */
extern unsigned __cpu_features2[];

struct pair {
    timing_function *builds[2];
    size_t length;
    const char *fault;
    word pointer_to_b[TIMING_MAX_WORDS];
};

static void give_up(const char *reason) {
    fprintf(stderr, "timer: %s\n", reason);
    exit(EXIT_FAILURE);
}

__attribute__((noinline)) static bool has_adx(void) {
    __asm__ volatile("" : : : "memory");
    return (__cpu_features2[0] & ADX_IN_FEATURES2) != 0;
}

static void choose_side(bool adx) {
    __builtin_cpu_init();
    if (!has_adx())
        give_up("this processor lacks ADX");
    if (!adx)
        __cpu_features2[0] &= ~(unsigned)ADX_IN_FEATURES2;
#ifndef __clang__ /* It reads this file only to lint it, and does not know the name. */
    __asm__ volatile("" : : : "memory");
    if ((__builtin_cpu_supports("adx") != 0) != adx)
        give_up("libgcc keeps ADX in another bit");
#endif
}

static bool results_agree(const struct pair *pair) {
    for (int trial = 0; trial < TRIALS; trial++) {
        word a[WORDS];
        word b[WORDS];
        word r[2][2 * WORDS];
        fill_operand(a, WORDS);
        fill_operand(b, WORDS);
        fill_operand(r[0], 2 * WORDS);
        fill_operand(shared, SHARED_WORDS);
        fill_operand(per_thread, SHARED_WORDS);
        memcpy(r[1], r[0], sizeof r[0]);
        b[LENGTH_INDEX] = pair->length;
        b[TRIPS_INDEX] = TRIPS;
        for (int build = 0; build < 2; build++)
            pair->builds[build](r[build] + WORDS / 2, a, &(word){(word)b});
        if (memcmp(r[0], r[1], sizeof r[0]) != 0)
            return false;
    }
    return true;
}

static const char *fault_of(const struct pair *pair) {
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_FOR_TRIALS);
        _exit(!results_agree(pair));
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        give_up("cannot fork");
    if (WIFSIGNALED(status))
        return "crashes or hangs";
    return WEXITSTATUS(status) ? "gives another result" : NULL;
}

static size_t read_pairs(struct pair *pairs) {
    char names[3][128];
    size_t count = 0;
    for (; scanf("%127s %127s %127s", names[0], names[1], names[2]) == 3; count++) {
        if (count == MOST_PAIRS)
            give_up("too many lines");
        struct pair *pair = &pairs[count];
        for (int build = 0; build < 2; build++)
            pair->builds[build] = (timing_function *)dlsym(RTLD_DEFAULT, names[build]);
        pair->length = strtoul(names[2], NULL, 10);
        if (!pair->builds[0] || !pair->builds[1] || pair->length > LONGEST)
            give_up("a kernel is missing, or a length too great");
    }
    return count;
}

/* Each b starts a page, and the stack is just below, so that the two never collide modulo the page
 * size. */
static bool time_pairs(struct pair *pairs, size_t count, struct timing_job *jobs, double seconds) {
    enum {
        PAGE_WORDS = 512
    };
    _Alignas(4096) word b_of_length[LONGEST + 1][PAGE_WORDS];
    word a[TIMING_MAX_WORDS];
    for (int i = 0; i < TIMING_MAX_WORDS; i++)
        a[i] = random_word();
    for (int length = 0; length <= LONGEST; length++) {
        for (int i = 0; i < WORDS; i++)
            b_of_length[length][i] = random_word();
        b_of_length[length][LENGTH_INDEX] = length;
        b_of_length[length][TRIPS_INDEX] = TRIPS;
    }

    size_t job_count = 0;
    for (struct pair *pair = pairs; pair < pairs + count; pair++) {
        pair->pointer_to_b[0] = (word)b_of_length[pair->length];
        for (int build = 0; build < 2 && !pair->fault; build++)
            jobs[job_count++] = (struct timing_job){.function = pair->builds[build],
                                                    .a = a,
                                                    .b = pair->pointer_to_b,
                                                    .words = TIMING_MAX_WORDS};
    }
    return timing_measure(jobs, job_count, seconds);
}

int main(int argc, char **argv) {
    static struct pair pairs[MOST_PAIRS];
    static struct timing_job jobs[2 * MOST_PAIRS];
    if (argc != 3)
        give_up("usage: timer adx|baseline SECONDS");
    choose_side(strcmp(argv[1], "adx") == 0);
    double seconds = strtod(argv[2], NULL);

    size_t count = read_pairs(pairs);
    for (size_t i = 0; i < count; i++)
        pairs[i].fault = fault_of(&pairs[i]);
    bool is_quiet = seconds == 0 || time_pairs(pairs, count, jobs, seconds);

    const struct timing_job *job = jobs;
    for (size_t i = 0; i < count; i++) {
        if (pairs[i].fault) {
            printf("fault: %s\n", pairs[i].fault);
            continue;
        }
        printf("%f %f %f %f\n", job[0].latency, job[0].throughput, job[1].latency,
               job[1].throughput);
        job += 2;
    }
    return is_quiet ? EXIT_SUCCESS : EXIT_DOUBTFUL;
}
