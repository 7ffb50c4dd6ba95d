/* Usage: rows SECONDS PART-OF-NAME. Times the kernels of run-time length, after a check that all
 * contenders agree. A name ends in its length, as in addmul_1/32. */
#include <gmp.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../lib/operands.h"
#include "../lib/processor.h"
#include "rows.h"
#include "timing.h"

/* A GMP that was built for many processors has a loop for each. Debian's has neither of these. */
#define GMP_LOOPS(name) \
    __attribute__((weak)) row_kernel __gmpn_##name##_coreibwl, __gmpn_##name##_zen;
GMP_LOOPS(mul_1)
GMP_LOOPS(addmul_1)
GMP_LOOPS(submul_1)

typedef void basecase(uint64_t *r, const uint64_t *a, size_t n, const uint64_t *b, size_t m);
__attribute__((weak)) basecase __gmpn_mul_basecase_coreibwl, __gmpn_mul_basecase_zen;

#define GMP_PRODUCT(core)                                                                    \
    static uint64_t gmp_product_##core(uint64_t *r, const uint64_t *a, size_t n, uint64_t b, \
                                       const uint64_t *m) {                                  \
        (void)b;                                                                             \
        __gmpn_mul_basecase_##core(r, a, n, m, n);                                           \
        return 0;                                                                            \
    }
GMP_PRODUCT(coreibwl)
GMP_PRODUCT(zen)

int bn_mul_mont(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *m,
                const uint64_t *inverse, int n);

static uint64_t openssl_product(uint64_t *r, const uint64_t *a, size_t n, uint64_t b,
                                const uint64_t *m) {
    return !bn_mul_mont(r, a, r + LONGEST_ROW, m, &b, (int)n);
}

static uint64_t openssl_square(uint64_t *r, const uint64_t *a, size_t n, uint64_t b,
                               const uint64_t *m) {
    return !bn_mul_mont(r, a, a, m, &b, (int)n);
}

enum {
    PLUGIN,
    GCC,
    CLANG,
    GMP_ADX,
    GMP_ZEN,
    OPENSSL,
    CONTENDERS
};

static const size_t lengths[] = {4, 5, 6, 7, 8, 16, 24, 32, 48, 64, LONGEST_ROW};
enum {
    LENGTHS = sizeof lengths / sizeof *lengths,
    MOST_JOBS = ROW_KERNEL_COUNT * LENGTHS * CONTENDERS
};

#define NAME_OF(name) #name,
static const char *const names[ROW_KERNEL_COUNT] = {ROW_KERNELS(NAME_OF)};

/* They fit one page, so that no two addresses collide modulo its size. */
static struct {
    _Alignas(4096) uint64_t r[2 * LONGEST_ROW];
    uint64_t a[LONGEST_ROW], m[LONGEST_ROW];
} memory;

static uint64_t inverse;

static row_kernel *kernel_of(int contender, int kernel) {
    row_kernel *const *const compiled[] = {plugin_rows, gcc_rows, clang_rows};
    if (contender <= CLANG)
        return compiled[contender][kernel];
    if (contender == OPENSSL && kernel == KERNEL_montgomery)
        return openssl_product;
    if (contender == OPENSSL)
        return kernel == KERNEL_montgomery_square ? openssl_square : NULL;
    if (kernel == KERNEL_schoolbook && __gmpn_mul_basecase_coreibwl && __gmpn_mul_basecase_zen)
        return contender == GMP_ADX ? gmp_product_coreibwl : gmp_product_zen;
    if (kernel == KERNEL_mul_1)
        return contender == GMP_ADX ? __gmpn_mul_1_coreibwl : __gmpn_mul_1_zen;
    if (kernel == KERNEL_submul_1)
        return contender == GMP_ADX ? __gmpn_submul_1_coreibwl : __gmpn_submul_1_zen;
    if (kernel == KERNEL_addmul_1 || kernel == KERNEL_addmul_1_compare)
        return contender == GMP_ADX ? __gmpn_addmul_1_coreibwl : __gmpn_addmul_1_zen;
    return NULL;
}

/* The timer's operands are too short for these kernels, so one of them says what to call. */
struct call {
    row_kernel *kernel;
    size_t length;
};

/* NOLINTNEXTLINE(readability-non-const-parameter): the timer sets the signature. */
static void run_call(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    struct call call;
    memcpy(&call, b, sizeof call);
    (void)r, (void)a;
    call.kernel(memory.r, memory.a, call.length, inverse, memory.m);
}

static void make_operands(void) {
    for (int i = 0; i < LONGEST_ROW; i++) {
        /* At every length, a is less than m. */
        memory.a[i] = random_word() >> 1;
        memory.m[i] = random_word() | 1 | UINT64_C(1) << 63;
    }
    mpz_t word;
    mpz_t base;
    mpz_init_set_ui(word, -memory.m[0]);
    mpz_init(base);
    mpz_setbit(base, 64);
    mpz_invert(word, word, base);
    inverse = mpz_get_ui(word);
    mpz_clears(word, base, NULL);
}

static bool agrees_with_gcc(int kernel, struct call call) {
    uint64_t results[2][2 * LONGEST_ROW] = {{0}};
    row_kernel *kernels[] = {call.kernel, gcc_rows[kernel]};
    uint64_t returned[2];
    for (int i = 0; i < 2; i++) {
        memcpy(results[i], memory.m, sizeof memory.m);
        memcpy(results[i] + LONGEST_ROW, memory.a + 1, sizeof memory.a - sizeof *memory.a);
        returned[i] = kernels[i](results[i], memory.a, call.length, inverse, memory.m);
    }
    return returned[0] == returned[1] && memcmp(results[0], results[1], sizeof results[0]) == 0;
}

struct line {
    char name[32];
    const struct timing_job *jobs[CONTENDERS];
};

static double cycles_of(const struct line *line, int contender) {
    return line->jobs[contender] ? line->jobs[contender]->throughput : NAN;
}

static void print_cell(double value, int decimals) {
    if (isnan(value))
        printf(" %9s |", "");
    else
        printf(" %9.*f |", decimals, value);
}

static void print_table(const struct line *lines, int count) {
    printf("\nRun-time lengths, in cycles a call, on %s\n\n", timing_processor());
    printf("| %-21s | dualcarry |       GCC |     Clang |   GMP ADX |   GMP Zen |   OpenSSL |"
           "     Ratio |    To asm |\n|%.23s|",
           "Kernel/limbs", "------------------------");
    for (int i = 0; i < CONTENDERS + 2; i++)
        printf("----------:|");
    for (const struct line *line = lines; line < lines + count; line++) {
        printf("\n| %-21s |", line->name);
        for (int contender = 0; contender < CONTENDERS; contender++)
            print_cell(cycles_of(line, contender), cycles_of(line, PLUGIN) < 1000);
        double ours = cycles_of(line, PLUGIN);
        print_cell(ours / fmin(cycles_of(line, GCC), cycles_of(line, CLANG)), 2);
        double gmp = fmin(cycles_of(line, GMP_ADX), cycles_of(line, GMP_ZEN));
        print_cell(ours / fmin(gmp, cycles_of(line, OPENSSL)), 2);
    }
    printf("\n");
}

static struct timing_job jobs[MOST_JOBS];
static size_t job_count;

static void add_jobs(struct line *line, int kernel, size_t length) {
    static uint64_t calls[MOST_JOBS][sizeof(struct call) / 8];
    for (int contender = 0; contender < CONTENDERS; contender++) {
        struct call call = {kernel_of(contender, kernel), length};
        if (!call.kernel)
            continue;
        if (!agrees_with_gcc(kernel, call)) {
            fprintf(stderr, "%s: contender %d disagrees with GCC\n", line->name, contender);
            exit(EXIT_FAILURE);
        }
        const uint64_t *operand = memcpy(calls[job_count], &call, sizeof call);
        jobs[job_count] = (struct timing_job){
            .function = run_call, .a = operand, .b = operand, .words = sizeof call / 8};
        line->jobs[contender] = &jobs[job_count++];
    }
}

int main(int argc, char **argv) {
    static struct line lines[ROW_KERNEL_COUNT * LENGTHS];
    double seconds = argc == 3 ? strtod(argv[1], NULL) : 0;
    if (!(seconds > 0) || !processor_has_adx()) {
        fputs(seconds > 0 ? "This processor lacks BMI2 or ADX.\n"
                          : "Usage: rows SECONDS PART-OF-NAME\n",
              stderr);
        return EXIT_FAILURE;
    }
    make_operands();
    int count = 0;
    for (int kernel = 0; kernel < ROW_KERNEL_COUNT; kernel++)
        for (int i = 0; i < LENGTHS; i++) {
            snprintf(lines[count].name, sizeof lines->name, "%s/%zu", names[kernel], lengths[i]);
            if (strstr(lines[count].name, argv[2]))
                add_jobs(&lines[count++], kernel, lengths[i]);
        }
    if (count == 0)
        return EXIT_SUCCESS;
    bool is_trusted = timing_measure(jobs, job_count, seconds);
    print_table(lines, count);
    if (!is_trusted)
        puts("The core was seldom quiet, so these figures are doubtful.");
    return EXIT_SUCCESS;
}
