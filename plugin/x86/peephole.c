// SPDX-License-Identifier: GPL-3.0-or-later
#include "x86/peephole.h"

typedef struct {
    Plan *plan;
    Oracle *oracle;
    int *uses;         // by temporary
    int *flag_readers; // by step
} Peephole;

// The step that makes the temporary with this operation for one user, or NULL.
static Step *sole_source(const Peephole *peephole, Temp temp, X86Op op) {
    int index = temp_info(peephole->plan, temp)->maker;
    if (index == NO_STEP || peephole->uses[temp] != 1)
        return NULL;
    Step *step = &peephole->plan->steps.at[index];
    return step->op == op ? step : NULL;
}

// If x + CF is 0 or 1, then it is the carry of x + CF - 1, and needs no BT.
static void test_in_addition(Peephole *peephole, int test, int carry_from) {
    Plan *plan = peephole->plan;
    Temp bit = plan->steps.at[test].in[0];
    Step *addition = sole_source(peephole, bit, X86_ADC);
    if (!addition || !temp_info(plan, bit)->is_bit || temp_info(plan, bit)->maker != carry_from ||
        peephole->flag_readers[carry_from] || !temp_is_number(&plan->temps, addition->in[1], 0) ||
        !is_chosen(peephole->oracle, CHOICE_SHORT_CARRIES))
        return;
    addition->in[1] = plan_constant(plan, UINT64_MAX);
    for (int index = test, left = peephole->flag_readers[test]; left > 0; index++)
        if (plan->steps.at[index].flag_from == test) {
            plan->steps.at[index].flag_from = carry_from;
            left--;
        }
}

// A carry that is only kept to be tested needs no zero to be set in.
static void keep_as_mask(Peephole *peephole, const Step *test) {
    Step *carry = sole_source(peephole, test->in[0], X86_SETC);
    if (!carry)
        return;
    carry->op = X86_MASK;
    carry->in[0] = NO_TEMP;
}

static void count_readers(Peephole *peephole) {
    const Plan *plan = peephole->plan;
    VEC_EACH (step, plan->steps) {
        Temp uses[MOST_STEP_USES];
        for (int i = step_uses(plan, step, uses) - 1; i >= 0; i--)
            peephole->uses[uses[i]]++;
        if (step->flag_from != NO_STEP)
            peephole->flag_readers[step->flag_from]++;
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (plan->outputs[gpr] != NO_TEMP)
            peephole->uses[plan->outputs[gpr]]++;
}

void shorten_carries(Plan *plan, Oracle *oracle) {
    Peephole peephole = {plan, oracle, NEW_ARRAY(plan->ws, int, plan->temps.count),
                         NEW_ARRAY(plan->ws, int, plan->steps.count)};
    count_readers(&peephole);
    int carry_from = NO_STEP;
    for (int index = 0; index < plan->steps.count; index++) {
        Step *step = &plan->steps.at[index];
        if (step->op == X86_BT && step->number == 0) {
            test_in_addition(&peephole, index, carry_from);
            keep_as_mask(&peephole, step);
        }
        if (step_clobbers(step) & FLAG_CF)
            carry_from = index;
    }
}
