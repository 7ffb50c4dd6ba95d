/* Runs each kernel on secret operands, under Valgrind. The argument is added to each case's name.
 */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "../lib/operands.h"
#include "kernels.h"

/* kernels.sh makes each piece of new code count itself here. */
long rewritten_runs;

/* Valgrind runs ADX instructions, but hides them from cpuid. */
int use_adx = 1;

static void report(bool holds, const char *name, const char *claim, const char *flags) {
    printf("%s: %s %s with %s\n", holds ? "PASS" : "FAIL", name, claim, flags);
}

int main(int count, char **arguments) {
    if (count != 2 || !RUNNING_ON_VALGRIND)
        return 1;
    for (const struct secret_kernel *kernel = secret_kernels; kernel->name; kernel++) {
        const unsigned errors = VALGRIND_COUNT_ERRORS;
        rewritten_runs = 0;
        for (int trial = 0; trial < 20; trial++) {
            uint64_t words[3 * SECRET_WORDS];
            fill_operand(words, 3 * SECRET_WORDS);
            VALGRIND_MAKE_MEM_UNDEFINED(words, sizeof words);
            kernel->run(words, words + SECRET_WORDS, words + 2 * SECRET_WORDS);
        }
        report(rewritten_runs >= 20, kernel->name, "ran new code", arguments[1]);
        report((VALGRIND_COUNT_ERRORS > errors) == kernel->leaks, kernel->name,
               kernel->leaks ? "is caught" : "leaks nothing", arguments[1]);
    }
    return 0;
}
