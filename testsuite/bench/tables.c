/* The benchmark's results as Markdown tables. */
#include <math.h>

#include "results.h"

struct summary {
    int count;
    double log_sum, worst;
    const char *worst_name;
};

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

static void print_summary(const char *measure, const struct summary *summary, FILE *out) {
    fprintf(out, "| %s | %.2f | %.2f (%s) |\n", measure, exp(summary->log_sum / summary->count),
            summary->worst, summary->worst_name);
}

static void print_times(const struct timing_job *job, FILE *out) {
    fprintf(out, " %5.1f / %5.1f |", job->latency, job->throughput);
}

static void print_compilers(const struct result *results, size_t count, bool in_summary,
                            FILE *out) {
    struct summary latencies = {0};
    struct summary throughputs = {0};
    for (const struct result *result = results; result < results + count; result++) {
        const struct timing_job *jobs = result->jobs;
        if (result->in_summary != in_summary)
            continue;
        if (latencies.count == 0)
            fprintf(out,
                    "\n| %-17s |   dualcarry   |      GCC      |     Clang     |    Ratio    |\n"
                    "|---|---|---|---|---|\n",
                    in_summary ? "Saturated kernels" : "Other kernels");
        fprintf(out, "| %-17s |", result->name);
        for (int i = 0; i < HAND; i++)
            print_times(&jobs[i], out);
        double latency =
            ratio_to_better(jobs[PLUGIN].latency, jobs[GCC].latency, jobs[CLANG].latency);
        double throughput =
            ratio_to_better(jobs[PLUGIN].throughput, jobs[GCC].throughput, jobs[CLANG].throughput);
        fprintf(out, " %4.2f / %4.2f |\n", latency, throughput);
        add_ratio(&latencies, result->name, latency);
        add_ratio(&throughputs, result->name, throughput);
    }
    if (in_summary && latencies.count > 0) {
        fprintf(out, "\n| Ratio over these %d | Geometric mean | Worst |\n|---|---|---|\n",
                latencies.count);
        print_summary("Latency", &latencies, out);
        print_summary("Throughput", &throughputs, out);
    }
}

static void print_hand_assembly(const struct result *results, size_t count, FILE *out) {
    const char *heading =
        "\n| Against assembly  |   dualcarry   |   Assembly    |    Ratio    | From |\n"
        "|---|---|---|---|---|\n";
    for (const struct result *result = results; result < results + count; result++) {
        const struct timing_job *jobs = result->jobs;
        if (!result->library)
            continue;
        fprintf(out, "%s| %-17s |", heading, result->name);
        heading = "";
        print_times(&jobs[PLUGIN], out);
        print_times(&jobs[HAND], out);
        fprintf(out, " %4.2f / %4.2f | %s |\n", jobs[PLUGIN].latency / jobs[HAND].latency,
                jobs[PLUGIN].throughput / jobs[HAND].throughput, result->library);
    }
}

void print_tables(const struct result *results, size_t count, FILE *out) {
    print_compilers(results, count, true, out);
    print_compilers(results, count, false, out);
    print_hand_assembly(results, count, out);
}
