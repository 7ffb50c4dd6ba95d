/* Checks that the builds of fe.c with and without the plugin agree, and prints their speeds. */
#include "../bench/contest.h"

timing_function fe_mul, plain_fe_mul;

enum {
    LIMBS = 4,
    SECONDS = 2
};

static void print_row(const char *name, const struct timing_job *job) {
    printf("%-22s %8.1f %11.1f\n", name, job->latency, job->throughput);
}

int main(void) {
    require_adx();
    if (!functions_agree(fe_mul, plain_fe_mul, LIMBS)) {
        fputs("The two builds give different results.\n", stderr);
        return EXIT_FAILURE;
    }
    printf("\nThe two builds agree on %d random and carry-heavy inputs.\n", AGREEMENT_TRIALS);
    fflush(stdout);

    struct timing_job jobs[] = {job_for(plain_fe_mul, LIMBS, 0), job_for(fe_mul, LIMBS, 0)};
    if (!timing_measure(jobs, 2, SECONDS))
        puts(doubtful_timing);
    printf("\n%-22s %8s %11s\n", "Cycles per multiply", "latency", "throughput");
    print_row("GCC, loops unrolled", &jobs[0]);
    print_row("GCC with dualcarry", &jobs[1]);
    printf("%-22s %7.2fx %10.2fx\n", "Speed-up", jobs[0].latency / jobs[1].latency,
           jobs[0].throughput / jobs[1].throughput);
    return EXIT_SUCCESS;
}
