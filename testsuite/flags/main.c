/* Checks the kernels against GMP. With an argument it also steps through them: at every
 * instruction, unwinding must find the caller with its stack pointer and saved registers. */
#define _GNU_SOURCE
#include "../kernels/moduli.h"
#include "../run/unwind-step.h"
#include "kernels.h"

/* The C library's mcount has no unwind tables. */
static void unwind_in_program(const greg_t *now, const greg_t *on_entry) {
    extern const char __executable_start[], etext[];
    if (now[REG_RIP] >= (greg_t)__executable_start && now[REG_RIP] < (greg_t)etext)
        unwind(now, on_entry);
}

int main(int count, char **arguments) {
    struct {
        const char *name;
        kernel *call;
        struct contract contract;
    } kernels[] = {
        {"with_spills", call_with_spills, product_of(14, 2, 16)},
        {"with_constants", call_with_constants, montgomery_modulo(generic3, 3)},
        {"with_globals", call_with_globals, montgomery_modulo(generic3, 3)},
        {"with_stack_arguments", call_with_stack_arguments, product_of(4, 3, 7)},
        {"between_calls", call_between_calls, product_of(3, 3, 6)},
    };
    (void)arguments;
    set_modulus(generic3, generic3_inverse);
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        kernels[i].contract.trials = 2000;
        compare_with_gmp(kernels[i].name, kernels[i].call, kernels[i].contract);
        if (count > 1)
            step_through(kernels[i].call, kernels[i].call, unwind_in_program);
    }
    return 0;
}
