/* Checks the kernels against GMP. With an argument it also steps through them: at every
 * instruction, unwinding must find the caller with its stack pointer and saved registers. */
#define _GNU_SOURCE
#include <unwind.h>

#include "../kernels/moduli.h"
#include "../run/single-step.h"
#include "kernels.h"

struct walk {
    const greg_t *on_entry;
    bool caller_is_right;
};

static bool is_as_on_entry(struct _Unwind_Context *frame, const greg_t *on_entry) {
    static const struct {
        int dwarf, context;
    } saved[] = {{3, REG_RBX},  {6, REG_RBP},  {12, REG_R12},
                 {13, REG_R13}, {14, REG_R14}, {15, REG_R15}};
    for (size_t i = 0; i < sizeof saved / sizeof *saved; i++)
        if ((greg_t)_Unwind_GetGR(frame, saved[i].dwarf) != on_entry[saved[i].context])
            return false;
    return (greg_t)_Unwind_GetCFA(frame) == on_entry[REG_RSP] + 8;
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *argument) {
    struct walk *walk = argument;
    if ((greg_t)_Unwind_GetIP(frame) != stepper.return_address)
        return _URC_NO_REASON;
    walk->caller_is_right = is_as_on_entry(frame, walk->on_entry);
    return _URC_END_OF_STACK;
}

/* The C library's mcount has no unwind tables. */
static bool is_in_program(greg_t address) {
    extern const char __executable_start[], etext[];
    return address >= (greg_t)__executable_start && address < (greg_t)etext;
}

static void unwind(const greg_t *now, const greg_t *on_entry) {
    struct walk walk = {on_entry, false};
    if (!is_in_program(now[REG_RIP]))
        return;
    _Unwind_Backtrace(visit_frame, &walk);
    if (!walk.caller_is_right)
        printf("at offset %lld from the entry:\n", now[REG_RIP] - on_entry[REG_RIP]);
    REQUIRE(walk.caller_is_right);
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
            step_through(kernels[i].call, kernels[i].call, unwind);
    }
    return 0;
}
