/* Usage: spellings SECONDS PART-OF-NAME. Times a 6x6 product in every spelling, as built by the
 * plugin, by plain GCC and by Clang, after a check that all of them agree. */
#include <math.h>

#include "../kernels/spellings/all.h"
#include "contest.h"

enum {
    PLUGIN,
    GCC,
    CLANG,
    CONTENDERS,
    LIMBS = 6
};

#define EACH_KERNEL(X) EACH_SPELLING(X) EACH_SPELLING_IN_OUTPUT(X) X(templates)
#define DECLARE(name) timing_function plugin_##name, gcc_##name, clang_##name;
EACH_KERNEL(DECLARE)

#define ROW(name) {#name, {plugin_##name, gcc_##name, clang_##name}},
static const struct spelling {
    const char *name;
    timing_function *builds[CONTENDERS];
} spellings[] = {EACH_KERNEL(ROW)};

enum {
    SPELLINGS = sizeof spellings / sizeof *spellings
};

static const char *names[SPELLINGS];
static struct timing_job jobs[SPELLINGS][CONTENDERS];
static int count;

static void add_jobs(const struct spelling *spelling) {
    for (int i = 0; i < CONTENDERS; i++) {
        if (!functions_agree(spelling->builds[i], gcc_accumulator, LIMBS)) {
            fprintf(stderr, "%s: contender %d gives a wrong product\n", spelling->name, i);
            exit(EXIT_FAILURE);
        }
        jobs[count][i] = job_for(spelling->builds[i], LIMBS, LIMBS);
    }
    names[count++] = spelling->name;
}

static double cycles_of(int row, int contender, bool is_latency) {
    return is_latency ? jobs[row][contender].latency : jobs[row][contender].throughput;
}

static double ratio_of(int row, bool is_latency) {
    return cycles_of(row, PLUGIN, is_latency) /
           fmin(cycles_of(row, GCC, is_latency), cycles_of(row, CLANG, is_latency));
}

static void print_summary(const char *measure, bool is_latency) {
    double log_sum = 0;
    double fastest = INFINITY;
    int worst = 0;
    int slowest = 0;
    for (int row = 0; row < count; row++) {
        double cycles = cycles_of(row, PLUGIN, is_latency);
        log_sum += log(ratio_of(row, is_latency));
        fastest = fmin(fastest, cycles);
        worst = ratio_of(row, is_latency) > ratio_of(worst, is_latency) ? row : worst;
        slowest = cycles > cycles_of(slowest, PLUGIN, is_latency) ? row : slowest;
    }
    printf("| %s | %.2f | %.2f (%s) | %.2f (%s) |\n", measure, exp(log_sum / count),
           ratio_of(worst, is_latency), names[worst],
           cycles_of(slowest, PLUGIN, is_latency) / fastest, names[slowest]);
}

static void print_report(void) {
    printf("\nA 6x6 product in cycles a call, latency / throughput, on %s\n\n", timing_processor());
    puts("| Spelling          |    dualcarry    |       GCC       |      Clang      |    Ratio    "
         "|\n"
         "|---|---|---|---|---|");
    for (int row = 0; row < count; row++) {
        printf("| %-17s |", names[row]);
        for (int i = 0; i < CONTENDERS; i++)
            printf(" %6.1f / %6.1f |", jobs[row][i].latency, jobs[row][i].throughput);
        printf(" %4.2f / %4.2f |\n", ratio_of(row, true), ratio_of(row, false));
    }
    printf("\n| Over these %d | Mean ratio (geometric) | Worst ratio | Slowest to fastest |\n"
           "|---|---|---|---|\n",
           count);
    print_summary("Latency", true);
    print_summary("Throughput", false);
}

int main(int argc, char **argv) {
    double seconds = argc == 3 ? strtod(argv[1], NULL) : 0;
    if (!isfinite(seconds) || seconds <= 0) {
        fputs("usage: spellings SECONDS PART-OF-NAME\n", stderr);
        return EXIT_FAILURE;
    }
    require_adx();
    for (int i = 0; i < SPELLINGS; i++)
        if (strstr(spellings[i].name, argv[2]))
            add_jobs(&spellings[i]);
    if (count == 0)
        return EXIT_SUCCESS;
    bool quiet = timing_measure(jobs[0], (size_t)count * CONTENDERS, seconds);
    print_report();
    if (!quiet)
        puts(doubtful_timing);
    return EXIT_SUCCESS;
}
