/* Times the project's kernels as built by the plugin, by plain GCC and by Clang, beside hand
 * assembly. Writes table.md and chart.svg, and prints the first.
 * Usage: bench DIRECTORY SECONDS PART-OF-NAME */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <unistd.h>

#include "../kernels/moduli.h"
#include "contest.h"
#include "results.h"
#include "rivals.h"

struct kernel {
    const char *name;
    int words, feedback;
    bool in_summary;
    timing_function *builds[HAND];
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
    FIXED(p256, 4, 0, true)           \
    FIXED(p256_square, 4, 0, true)    \
    FIXED(p256_order, 4, 0, true)     \
    FIXED(p384, 6, 0, true)           \
    FIXED(secp256k1, 4, 0, true)      \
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
    size_t count, job_count;
    struct result results[KERNELS];
    struct timing_job jobs[KERNELS * CONTENDERS];
};

static void require_agreement(bool agrees, const char *kernel, const char *contender) {
    if (!agrees) {
        fprintf(stderr, "%s: %s and GCC give different results\n", kernel, contender);
        exit(EXIT_FAILURE);
    }
}

static void select_kernel(struct selection *selection, const struct kernel *kernel) {
    timing_function *const *builds = kernel->builds;
    const struct rival *rival = find_rival(kernel->name);
    require_agreement(functions_agree(builds[PLUGIN], builds[GCC], kernel->words), kernel->name,
                      "the plugin");
    require_agreement(functions_agree(builds[CLANG], builds[GCC], kernel->words), kernel->name,
                      "Clang");
    if (rival)
        require_agreement(rival_agrees(rival, builds[GCC], kernel->words), kernel->name,
                          rival->library);
    selection->results[selection->count++] =
        (struct result){kernel->name, rival ? rival->library : NULL, kernel->in_summary,
                        rival && rival->is_tuned, &selection->jobs[selection->job_count]};
    for (int i = 0; i < (rival ? CONTENDERS : HAND); i++)
        selection->jobs[selection->job_count++] =
            job_for(i == HAND ? rival->function : builds[i], kernel->words, kernel->feedback);
}

static void print_report(const struct selection *selection, bool quiet, FILE *out) {
    extern const char gcc_version[], clang_version[];
    fprintf(out, "Processor: %s. Compilers: GCC %s; %s.\n", timing_processor(), gcc_version,
            clang_version);
    fputs("Cycles per call, latency / throughput. Ratio: dualcarry to the better rival.\n", out);
    if (!quiet)
        fprintf(out, "%s\n", doubtful_timing);
    print_tables(selection->results, selection->count, out);
}

static bool write_files(const struct selection *selection, bool quiet, const char *directory) {
    FILE *table = chdir(directory) == 0 ? fopen("table.md", "w") : NULL;
    if (!table)
        return false;
    print_report(selection, quiet, table);
    FILE *chart = fclose(table) == 0 ? fopen("chart.svg", "w") : NULL;
    if (!chart)
        return false;
    print_chart(selection->results, selection->count, chart);
    return fclose(chart) == 0;
}

int main(int argc, char **argv) {
    char *end;
    double seconds = strtod(argc == 4 ? argv[2] : "", &end);
    if (*end || !isfinite(seconds) || seconds <= 0) {
        fputs("usage: bench DIRECTORY SECONDS PART-OF-NAME, where SECONDS is a positive number\n",
              stderr);
        return EXIT_FAILURE;
    }
    const char *directory = argv[1];
    const char *filter = argv[3];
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

    bool quiet = timing_measure(selection.jobs, selection.job_count, seconds);
    print_report(&selection, quiet, stdout);
    fflush(stdout); /* In a pipe, the next message would land inside the table. */
    if (!write_files(&selection, quiet, directory)) {
        perror(directory);
        return EXIT_FAILURE;
    }
    fprintf(stderr, "Wrote table.md and chart.svg in %s.\n", directory);
    return EXIT_SUCCESS;
}
