/* Calls a function with the trap flag set, and shows an observer every instruction of it.
 * Needs _GNU_SOURCE, for the names of the registers. */
#ifndef RUN_SINGLE_STEP_H
#define RUN_SINGLE_STEP_H

#include <signal.h>
#include <ucontext.h>

#include "check.h"

/* Runs in a signal handler, with the registers as they are and as they were on entry. */
typedef void step_observer(const greg_t *now, const greg_t *on_entry);

static struct {
    kernel *function;
    step_observer *observe;
    gregset_t on_entry;
    greg_t return_address;
    long steps;
} stepper;

static inline greg_t *stack_top(const greg_t *registers) {
    return (greg_t *)registers[REG_RSP]; /* NOLINT(performance-no-int-to-ptr) */
}

static void on_trap(int signal, siginfo_t *info, void *context) {
    const greg_t trap_flag = 0x100;
    greg_t *now = ((ucontext_t *)context)->uc_mcontext.gregs;
    (void)signal;
    (void)info;

    now[REG_EFL] |= trap_flag;
    if (now[REG_RIP] == (greg_t)stepper.function) {
        memcpy(stepper.on_entry, now, sizeof stepper.on_entry);
        stepper.return_address = *stack_top(now);
    }
    if (now[REG_RIP] == stepper.return_address) {
        now[REG_EFL] &= ~trap_flag;
    } else if (stepper.return_address) {
        stepper.steps++;
        stepper.observe(now, stepper.on_entry);
    }
}

/* Also checks that the stepped call gives what an undisturbed call of `copy` gives. */
static inline void step_through(kernel *function, kernel *copy, step_observer *observe) {
    struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO};
    struct trial trial;
    REQUIRE(sigaction(SIGTRAP, &action, NULL) == 0);
    start_trial(&trial, 0);
    call_on(trial.expected, copy, &trial);

    stepper.function = function;
    stepper.observe = observe;
    stepper.return_address = 0;
    stepper.steps = 0;
    /* raise() is declared not to call back into this file, yet the handler uses `stepper`. */
    __asm__ volatile("" : : "r"(&stepper) : "memory");
    REQUIRE(raise(SIGTRAP) == 0);
    call_on(trial.after, function, &trial);
    finish_trial(&trial, "the stepped function");
    REQUIRE(stepper.steps > 16);
}

#endif
