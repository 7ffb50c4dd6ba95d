// SPDX-License-Identifier: GPL-3.0-or-later
// The whole core, on any target: it always returns, whatever code it gives behaves as the region
// does, kernels do get code, and the validator accepts no wrong mutant of that code.
#include "driver/pipeline.h"
#include "algebra/sums.h"
#include "mutate.h"
#include "products.h"
#include "random-region.h"

enum {
    CALLER_SAVED = 1 << RAX | 1 << RCX | 1 << RDX | 1 << RSI | 1 << RDI | 0xf << R8,
    CALLEE_SAVED = 1 << RBX | 1 << RBP | 0xf << R12
};

static const Target WHOLE_FUNCTION = {
    CALLER_SAVED | CALLEE_SAVED, CALLEE_SAVED, PROCESSOR_SLOTS, true, MODEL_GENERIC, SETS_ADX};

static int rewritten_regions, kept_regions;
static MutantCounts mutant_counts;

static Target random_target(const Region *region) {
    static const int slots[] = {0, 2, 16, PROCESSOR_SLOTS};
    Target target = WHOLE_FUNCTION;
    for (int reserved = random_below(10); reserved > 0; reserved--) {
        int gpr = random_below(GPR_COUNT);
        if (region->outputs[gpr] == NO_VALUE)
            target.usable &= ~gpr_bit(gpr);
    }
    target.costly &= target.usable;
    target.most_slots = ANY_OF(slots);
    target.has_pool = one_in(2);
    target.cpu = random_below(MODEL_COUNT);
    target.sets = one_in(2) ? SETS_ADX : one_in(3) ? SETS_BMI2 : SETS_BASELINE;
    return target;
}

// Returns the refusal, if any.
static const char *rewrite_and_check(const Region *region, Target target, int mutants) {
    Request request = {region, target, .original = {.instructions = 1000 * 1000, .cycles = 1e6},
                       .effort = random_below(EFFORT_DEFAULT + 1)};
    Outcome outcome = rewrite_region(&request);
    if (!outcome.refusal == !outcome.code)
        refuse(region->ws, "the outcome is not either code or a refusal");
    if (outcome.refusal &&
        (strstr(outcome.refusal, "internal error") || strstr(outcome.refusal, "on a sample")))
        refuse(region->ws, "%s", outcome.refusal);
    if (outcome.refusal)
        return outcome.refusal;
    if (!code_agrees(region, &target, outcome.code, 30)) {
        print_code(region->ws, outcome.code);
        refuse(region->ws, "the code behaves differently");
    }
    VEC_EACH (instruction, outcome.code->instructions)
        if (!sets_have(target.sets, instruction->op))
            refuse(region->ws, "the code has an instruction that its target lacks");
    try_mutants(outcome.sums->region, outcome.sums->cuts, &target, outcome.code, mutants,
                &mutant_counts);
    return NULL;
}

static void rewrite_random_region(void *argument) {
    Trial *trial = argument;
    const Region *region;
    do
        region = trial->subject = ir_simplify(random_region(trial->ws, 30));
    while (!ir_statistics(region).multiplies);
    Target target = one_in(2) ? WHOLE_FUNCTION : random_target(region);
    if (rewrite_and_check(region, target, 4))
        kept_regions++;
    else
        rewritten_regions++;
}

static void rewrite_for_random_target(void *argument) {
    Trial *trial = argument;
    Kernel kernel = {"", (KernelKind)(trial->number % KERNEL_KIND_COUNT), 4, 4};
    if (kernel.kind < KERNEL_P256) {
        kernel.a_limbs = 1 + random_below(5);
        kernel.b_limbs = 1 + random_below(5);
    }
    const Region *region = trial->subject = kernel_region(trial->ws, &kernel);
    // A target may be too tight for any code, but code that fits must be proved.
    const char *refusal = rewrite_and_check(region, random_target(region), 4);
    if (refusal && strstr(refusal, "could not be proved"))
        refuse(trial->ws, "%s", refusal);
}

static const Kernel KERNELS[] = {
    {"a 2x2 product is rewritten", KERNEL_ROWS, 2, 2},
    {"a 4x4 product is rewritten", KERNEL_ROWS, 4, 4},
    {"a 9x3 product is rewritten", KERNEL_ROWS, 9, 3},
    {"a product by columns is rewritten", KERNEL_COLUMNS, 6, 6},
    {"a square is rewritten", KERNEL_SQUARE, 4, 4},
    {"a low half is rewritten", KERNEL_LOW_HALF, 4, 4},
    {"P-256 is rewritten", KERNEL_P256, 4, 4},
    {"secp256k1 is rewritten", KERNEL_SECP256K1, 4, 4},
    {"a run-time modulus is rewritten", KERNEL_ANY_MODULUS, 4, 4},
    {"a modular addition is rewritten", KERNEL_MODULAR_SUM, 6, 6},
    {"a modular subtraction is rewritten", KERNEL_MODULAR_DIFFERENCE, 6, 6},
    {"a formula is rewritten", KERNEL_FORMULA, 4, 4},
};

static void rewrite_kernel(void *region) {
    for (Target target = WHOLE_FUNCTION; target.sets <= SETS_BASELINE; target.sets++) {
        const char *refusal = rewrite_and_check(region, target, 30);
        if (refusal)
            refuse(((Region *)region)->ws, "%s", refusal);
    }
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(KERNELS); i++)
        report(KERNELS[i].name, attempt(ws, rewrite_kernel, kernel_region(ws, &KERNELS[i])));
    workspace_free(ws);
    check_property("code for kernels is right on any target", 66, rewrite_for_random_target);
    check_property("code for random regions is right", 600, rewrite_random_region);
    printf("%d rewritten, %d kept\n", rewritten_regions, kept_regions);
    expect("most random regions are rewritten", rewritten_regions > 2 * kept_regions);
    expect("mutants are both accepted and refused",
           mutant_counts.accepted > 10 && mutant_counts.refused > 100);
    return 0;
}
