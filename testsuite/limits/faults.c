/* Linked into a copy of the plugin with --wrap. The stage FAULT_PLACE fails as FAULT says. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "check/samples.h"
#include "driver/pipeline.h"
#include "loop/compile.h"

void fancy_abort(const char *file, int line,
                 const char *function) __asm__("_Z11fancy_abortPKciS0_");

static bool is_set(const char *variable, const char *value) {
    const char *setting = getenv(variable);
    return setting && strcmp(setting, value) == 0;
}

static void overflow_stack(void) {
    __asm__ volatile("0: call 0b");
}

/* Nothing that runs in this process afterwards can be right. */
static void overwrite_heap(void) {
    extern char *current_pass;
    for (volatile char *at = current_pass;; at++)
        *at = 1;
}

static void reach(const char *place) {
    if (!is_set("FAULT_PLACE", place))
        return;
    if (is_set("FAULT", "heap"))
        overwrite_heap();
    if (is_set("FAULT", "stack"))
        overflow_stack();
    if (is_set("FAULT", "assertion"))
        fancy_abort(__FILE__, __LINE__, __func__);
    if (is_set("FAULT", "kill"))
        raise(SIGKILL);
    abort();
}

static const char *stage;

/* The first claim of one stage is false on a sample, though the algebra proves it. */
const Claim *real_sample(const Proof *proof) __asm__("__real_first_refuted_claim");
const Claim *faulty_sample(const Proof *proof) __asm__("__wrap_first_refuted_claim");
const Claim *faulty_sample(const Proof *proof) {
    static bool has_failed;
    if (has_failed || !is_set("REFUTED", stage) || !proof->claims.count)
        return real_sample(proof);
    has_failed = true;
    return proof->claims.at;
}

Outcome real_region(const Request *request) __asm__("__real_rewrite_region");
Outcome faulty_region(const Request *request) __asm__("__wrap_rewrite_region");
Outcome faulty_region(const Request *request) {
    reach(stage = "region");
    return real_region(request);
}

LoopOutcome real_loop(const LoopRequest *request) __asm__("__real_compile_loop");
LoopOutcome faulty_loop(const LoopRequest *request) __asm__("__wrap_compile_loop");
LoopOutcome faulty_loop(const LoopRequest *request) {
    reach(stage = "loop");
    return real_loop(request);
}

/* Dispatch calls it as it gives a clone its instruction sets. */
#define BUILD_TARGET "_Z24build_target_option_nodeP11gcc_optionsS0_"
void *real_target(void *values, void *given) __asm__("__real_" BUILD_TARGET);
void *faulty_target(void *values, void *given) __asm__("__wrap_" BUILD_TARGET);
void *faulty_target(void *values, void *given) {
    reach("dispatch");
    return real_target(values, given);
}
