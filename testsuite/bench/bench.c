/* Times the project's kernels as built by the plugin, by plain GCC and by Clang, and prints the
 * comparison as Markdown. Usage: bench SECONDS [PART-OF-NAME] */
#include <math.h>

#include "../kernels/moduli.h"
#include "contest.h"

enum contender {
    PLUGIN,
    GCC,
    CLANG,
    CONTENDERS
};

struct kernel {
    const char *name;
    int words, feedback;
    bool in_summary;
    timing_function *builds[CONTENDERS];
};

/* FIXED(name, words, feedback, in the summary); RUN_TIME_MODULUS(words) */
/* clang-format off */
#define EACH_SIZE(family) family(3) family(4) family(5) family(6) family(7) family(8)
#define PRODUCT(n) FIXED(mul##n, n, n, true)
#define DIRECT_PRODUCT(n) FIXED(mul_direct##n, n, n, true)
#define SQUARE(n) FIXED(sqr##n, n, n, true)
#define CONSTANT_MODULUS(n) FIXED(mont_const##n, n, 0, true)
#define LOW_HALF(n) FIXED(low##n, n, 0, false)
#define EACH_KERNEL                   \
    EACH_SIZE(PRODUCT)                \
    EACH_SIZE(DIRECT_PRODUCT)         \
    EACH_SIZE(SQUARE)                 \
    EACH_SIZE(CONSTANT_MODULUS)       \
    EACH_SIZE(RUN_TIME_MODULUS)       \
    EACH_SIZE(LOW_HALF)               \
    FIXED(solinas4, 4, 0, false)      \
    FIXED(unsaturated51, 5, 0, false) \
    FIXED(unsaturated52, 5, 0, false)
/* clang-format on */

/* Every contender pays for the same stub: two moves and a jump. */
#define BIND_MODULUS(function, n)                                                              \
    void function(uint64_t *, const uint64_t *, const uint64_t *, const uint64_t *, uint64_t); \
    static void bound_##function(uint64_t *r, const uint64_t *a, const uint64_t *b) {          \
        function(r, a, b, generic##n, generic##n##_inverse);                                   \
    }

#define FIXED(name, ...) timing_function plugin_##name, gcc_##name, clang_##name;
#define RUN_TIME_MODULUS(n)             \
    BIND_MODULUS(plugin_mont_var##n, n) \
    BIND_MODULUS(gcc_mont_var##n, n)    \
    BIND_MODULUS(clang_mont_var##n, n)
EACH_KERNEL
#undef FIXED
#undef RUN_TIME_MODULUS

#define ROW(prefix, name, ...) \
    {#name, __VA_ARGS__, {prefix##plugin_##name, prefix##gcc_##name, prefix##clang_##name}},
#define FIXED(...) ROW(, __VA_ARGS__)
#define RUN_TIME_MODULUS(n) ROW(bound_, mont_var##n, n, 0, true)
static const struct kernel kernels[] = {EACH_KERNEL};

enum {
    KERNELS = sizeof kernels / sizeof *kernels
};

/* The chosen kernels, and for each its contenders' jobs side by side. */
struct selection {
    size_t count;
    const struct kernel *kernels[KERNELS];
    struct timing_job jobs[KERNELS * CONTENDERS];
};

struct summary {
    int count;
    double log_sum, worst;
    const char *worst_name;
};

static void select_kernel(struct selection *selection, const struct kernel *kernel) {
    static const char *const names[CONTENDERS] = {"the plugin", "GCC", "Clang"};
    struct timing_job *jobs = &selection->jobs[selection->count * CONTENDERS];
    selection->kernels[selection->count++] = kernel;
    for (int i = 0; i < CONTENDERS; i++) {
        if (i != GCC && !functions_agree(kernel->builds[i], kernel->builds[GCC], kernel->words)) {
            fprintf(stderr, "%s: %s and GCC give different results\n", kernel->name, names[i]);
            exit(EXIT_FAILURE);
        }
        jobs[i] = job_for(kernel->builds[i], kernel->words, kernel->feedback);
    }
}

/* Not fmin, which would hide a rival that could not be timed. */
static double ratio_to_better(double plugin, double gcc, double clang) {
    return isnan(gcc + clang) ? NAN : plugin / fmin(gcc, clang);
}

static void add_ratio(struct summary *summary, const char *name, double ratio) {
    if (summary->count++ == 0 || ratio > summary->worst) {
        summary->worst = ratio;
        summary->worst_name = name;
    }
    summary->log_sum += log(ratio);
}

static void print_summary(const char *measure, const struct summary *summary) {
    printf("| %s | %.2f | %.2f (%s) |\n", measure, exp(summary->log_sum / summary->count),
           summary->worst, summary->worst_name);
}

static void print_table(const struct selection *selection, bool in_summary, const char *title) {
    struct summary latencies = {0};
    struct summary throughputs = {0};
    for (size_t i = 0; i < selection->count; i++) {
        const struct kernel *kernel = selection->kernels[i];
        const struct timing_job *jobs = &selection->jobs[i * CONTENDERS];
        if (kernel->in_summary != in_summary)
            continue;
        if (latencies.count == 0)
            printf(
                "\n| %-17s |    dualcarry    |       GCC       |      Clang      |    Ratio    |\n"
                "|-------------------|-----------------|-----------------|-----------------|-------"
                "------|\n",
                title);

        printf("| %-17s |", kernel->name);
        for (int j = 0; j < CONTENDERS; j++)
            printf(" %6.1f / %6.1f |", jobs[j].latency, jobs[j].throughput);
        double latency =
            ratio_to_better(jobs[PLUGIN].latency, jobs[GCC].latency, jobs[CLANG].latency);
        double throughput =
            ratio_to_better(jobs[PLUGIN].throughput, jobs[GCC].throughput, jobs[CLANG].throughput);
        printf(" %4.2f / %4.2f |\n", latency, throughput);
        add_ratio(&latencies, kernel->name, latency);
        add_ratio(&throughputs, kernel->name, throughput);
    }
    if (in_summary && latencies.count > 0) {
        printf("\n| Ratio over these %d | Geometric mean | Worst |\n|---|---|---|\n",
               latencies.count);
        print_summary("Latency", &latencies);
        print_summary("Throughput", &throughputs);
    }
}

static void print_report(const struct selection *selection, bool quiet) {
    extern const char gcc_version[], clang_version[];
    printf("\nProcessor: %s. Compilers: GCC %s; %s.\n", timing_processor(), gcc_version,
           clang_version);
    puts("Cycles per call, latency / throughput. Ratio: dualcarry to the better compiler.");
    if (!quiet)
        puts(doubtful_timing);
    print_table(selection, true, "Saturated kernels");
    print_table(selection, false, "Other kernels");
}

int main(int argc, char **argv) {
    char *end;
    double seconds = strtod(argc > 1 ? argv[1] : "", &end);
    if (argc > 3 || *end || !isfinite(seconds) || seconds <= 0) {
        fputs("usage: bench SECONDS [PART-OF-NAME], where SECONDS is a positive number\n", stderr);
        return EXIT_FAILURE;
    }
    const char *filter = argc == 3 ? argv[2] : "";
    require_adx();

    static struct selection selection;
    for (int i = 0; i < KERNELS; i++)
        if (strstr(kernels[i].name, filter))
            select_kernel(&selection, &kernels[i]);
    if (selection.count == 0) {
        fprintf(stderr, "No kernel has '%s' in its name. The kernels are:\n", filter);
        for (int i = 0; i < KERNELS; i++)
            fprintf(stderr, "%s%c", kernels[i].name, i % 6 == 5 || i == KERNELS - 1 ? '\n' : ' ');
        return EXIT_FAILURE;
    }
    fprintf(stderr, "All builds agree on %d inputs a kernel.\n", AGREEMENT_TRIALS);

    bool quiet = timing_measure(selection.jobs, selection.count * CONTENDERS, seconds);
    print_report(&selection, quiet);
    return EXIT_SUCCESS;
}
