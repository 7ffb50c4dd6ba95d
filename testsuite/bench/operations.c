/* Usage: operations SECONDS CHART. Times the whole operations that are linked in, as built by the
 * plugin, by plain GCC and by Clang, beside hand assembly, after a check of each. Prints tables,
 * and draws those that have assembly in the file CHART. */
#include "operations.h"

#include <math.h>

#include "../kernels/moduli.h"
#include "contest.h"
#include "results.h"

enum {
    COMPILERS = HAND,
    MAX_CONTENDERS = COMPILERS + MAX_ASSEMBLIES
};

enum group {
    MODULAR,
    FORMULA,
    WIDE,
    GROUPS
};

static const char *const headings[GROUPS] = {"Modular additions", "Formulas", "Wide integers"};

#define OPERATION(name, signature, ...) \
    BIND(plugin_##name, signature) BIND(gcc_##name, signature) BIND(clang_##name, signature)
#include "operations.def"
#undef OPERATION

struct row {
    struct operation operation;
    enum group group;
    struct implementation contenders[MAX_CONTENDERS];
    const struct timing_job *jobs[MAX_CONTENDERS]; /* NULL where a contender is missing */
    uint64_t a[TIMING_MAX_WORDS], b[TIMING_MAX_WORDS];
};

struct times {
    double latency, throughput;
};

/* Checks the contenders, and returns the number of jobs that they add. */
static size_t add_jobs(struct row *row, struct timing_job *jobs) {
    const struct operation *operation = &row->operation;
    size_t count = 0;
    find_assemblies(operation->name, &row->contenders[COMPILERS]);
    draw_operands(operation, row->a, row->b);
    for (int i = 0; i < MAX_CONTENDERS; i++) {
        const struct implementation *contender = &row->contenders[i];
        if (!contender->function)
            continue;
        if (!is_correct(operation, contender, i < COMPILERS)) {
            fprintf(stderr, "%s: %s gives a wrong result\n", operation->name, contender->author);
            exit(EXIT_FAILURE);
        }
        row->jobs[i] = &jobs[count];
        jobs[count++] = (struct timing_job){.function = contender->function,
                                            .a = row->a,
                                            .b = row->b,
                                            .words = operation->elements * operation->field->limbs};
    }
    return count;
}

/* The best times of the contenders from `first` to before `end`; NAN if there are none. */
static struct times best_of(const struct row *row, int first, int end) {
    struct times best = {NAN, NAN};
    for (int i = first; i < end; i++)
        if (row->jobs[i])
            best = (struct times){fmin(best.latency, row->jobs[i]->latency),
                                  fmin(best.throughput, row->jobs[i]->throughput)};
    return best;
}

static struct times ratio_of(const struct row *row) {
    struct times own = best_of(row, PLUGIN, PLUGIN + 1);
    struct times rival = row->group == WIDE ? best_of(row, CLANG, CLANG + 1)
                                            : best_of(row, COMPILERS, MAX_CONTENDERS);
    return (struct times){own.latency / rival.latency, own.throughput / rival.throughput};
}

static void print_cell(struct times times, int width, int decimals) {
    if (isnan(times.latency) && isnan(times.throughput))
        printf(" %*s |", 2 * width + 3, "");
    else
        printf(" %*.*f / %*.*f |", width, decimals, times.latency, width, decimals,
               times.throughput);
}

static void print_row(const struct row *row) {
    printf("| %-19s |", row->operation.name);
    for (int i = 0; i < COMPILERS; i++)
        print_cell(best_of(row, i, i + 1), 6, 1);
    print_cell(ratio_of(row), 4, 2);
    for (int i = COMPILERS; i < MAX_CONTENDERS && row->jobs[i]; i++)
        printf("%s %s %.1f / %.1f", i > COMPILERS ? "," : "", row->contenders[i].author,
               row->jobs[i]->latency, row->jobs[i]->throughput);
    puts(row->group == WIDE ? "" : " |");
}

static void print_group(const struct row *rows, size_t count, enum group group) {
    struct times log_sum = {0, 0};
    struct times worst = {0, 0};
    int shown = 0;
    int rivalled = 0;
    for (const struct row *row = rows; row < rows + count; row++) {
        if (row->group != group || !row->jobs[PLUGIN])
            continue;
        if (shown++ == 0)
            printf("\n| %-19s |    dualcarry    |       GCC       |      Clang      | %s\n"
                   "|---|---|---|---|---|%s\n",
                   headings[group], group == WIDE ? " To Clang   |" : "To assembly | Assembly |",
                   group == WIDE ? "" : "---|");
        print_row(row);
        struct times ratio = ratio_of(row);
        if (isnan(ratio.latency + ratio.throughput))
            continue;
        rivalled++;
        log_sum.latency += log(ratio.latency);
        log_sum.throughput += log(ratio.throughput);
        worst = (struct times){fmax(worst.latency, ratio.latency),
                               fmax(worst.throughput, ratio.throughput)};
    }
    if (rivalled > 1)
        printf("\nOver these %d ratios: geometric mean %.2f / %.2f, worst %.2f / %.2f.\n", rivalled,
               exp(log_sum.latency / rivalled), exp(log_sum.throughput / rivalled), worst.latency,
               worst.throughput);
}

/* The row as the chart shows it, with the assembly of the best throughput, if there is any. */
static struct result charted(const struct row *row, struct timing_job jobs[CONTENDERS]) {
    struct result result = {.name = row->operation.name, .jobs = jobs};
    for (int i = 0; i < COMPILERS; i++)
        jobs[i].throughput = best_of(row, i, i + 1).throughput;
    jobs[HAND].throughput = best_of(row, COMPILERS, MAX_CONTENDERS).throughput;
    for (int i = COMPILERS; i < MAX_CONTENDERS; i++)
        if (row->jobs[i] && row->jobs[i]->throughput <= jobs[HAND].throughput)
            result.library = row->contenders[i].author;
    result.in_chart = result.library != NULL;
    return result;
}

static bool write_chart(const struct row *rows, size_t count, const char *path) {
    struct result results[count];
    struct timing_job jobs[count][CONTENDERS];
    size_t timed = 0;
    for (size_t i = 0; i < count; i++)
        if (rows[i].jobs[PLUGIN])
            results[timed++] = charted(&rows[i], jobs[i]);
    FILE *chart = fopen(path, "w");
    if (!chart)
        return false;
    print_chart(results, timed, chart);
    return fclose(chart) == 0;
}

int main(int argc, char **argv) {
    double seconds = argc == 3 ? strtod(argv[1], NULL) : 0;
    if (!isfinite(seconds) || seconds <= 0) {
        fputs("usage: operations SECONDS CHART\n", stderr);
        return EXIT_FAILURE;
    }
    require_adx();

#define OPERATION(name, signature, group_name, field, elements, model)   \
    {.operation = {#name, &field, elements, model},                      \
     .group = group_name,                                                \
     .contenders = {{"the plugin", ENTRY(plugin_##name, &field), false}, \
                    {"GCC", ENTRY(gcc_##name, &field), false},           \
                    {"Clang", ENTRY(clang_##name, &field), false}}},
    struct row rows[] = {
#include "operations.def" /* NOLINT(readability-duplicate-include) */
    };
    enum {
        ROWS = sizeof rows / sizeof *rows
    };
    struct timing_job jobs[ROWS * MAX_CONTENDERS];
    size_t job_count = 0;
    for (struct row *row = rows; row < rows + ROWS; row++)
        if (row->contenders[PLUGIN].function)
            job_count += add_jobs(row, &jobs[job_count]);

    bool quiet = timing_measure(jobs, job_count, seconds);
    printf("\nWhole operations in cycles a call, latency / throughput, on %s\n",
           timing_processor());
    for (enum group group = 0; group < GROUPS; group++)
        print_group(rows, ROWS, group);
    if (!quiet)
        puts(doubtful_timing);
    if (!write_chart(rows, ROWS, argv[2])) {
        perror(argv[2]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
