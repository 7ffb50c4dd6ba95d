// SPDX-License-Identifier: GPL-3.0-or-later
#include "x86/steps.h"

#include <inttypes.h>

Plan *plan_new(Workspace *ws, const Region *region) {
    Plan *plan = NEW(ws, Plan);
    *plan = (Plan){.ws = ws,
                   .region = region,
                   .temps = {.ws = ws},
                   .carry_from = NO_STEP,
                   .overflow_from = NO_STEP,
                   .origin = outside_sums(NO_VALUE)};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        plan->outputs[gpr] = NO_TEMP;
    return plan;
}

unsigned step_clobbers(const Step *step) {
    return step->op == X86_MASK ? FLAG_OF : x86_ops[step->op].flags_written;
}

Temp plan_step(Plan *plan, X86Op op, Temp a, Temp b, int64_t number) {
    unsigned reads = x86_ops[op].flags_read;
    int index = plan->steps.count;
    Step step = {.op = op,
                 .out = {NO_TEMP, NO_TEMP},
                 .in = {a, b},
                 .number = number,
                 .store = NO_VALUE,
                 .flag_from = reads == FLAG_CF   ? plan->carry_from
                              : reads == FLAG_OF ? plan->overflow_from
                                                 : NO_STEP,
                 .origin = plan->origin};
    int results = x86_ops[op].work == WORK_WIDE_MULTIPLY ? 2 : op != X86_STORE && op != X86_BT;
    for (int i = 0; i < results; i++) {
        step.out[i] = temp_new(&plan->temps, TEMP_COMPUTED, 0, plan->origin.value);
        temp_info(plan, step.out[i])->maker = index;
    }
    if (step_clobbers(&step) & FLAG_CF)
        plan->carry_from = index;
    if (step_clobbers(&step) & FLAG_OF)
        plan->overflow_from = index;
    VEC_PUSH(plan->ws, plan->steps, step);
    return step.out[0];
}

Temp plan_clear_flags(Plan *plan) {
    Temp zero = plan_step(plan, X86_ZERO, NO_TEMP, NO_TEMP, 0);
    temp_info(plan, zero)->kind = TEMP_CONSTANT;
    temp_info(plan, zero)->max = 0;
    temp_info(plan, zero)->source = NO_VALUE;
    return zero;
}

int step_uses(const Plan *plan, const Step *step, Temp uses[MOST_STEP_USES]) {
    int count = 0;
    for (int i = 0; i < 2; i++) {
        if (step->in[i] == NO_TEMP)
            continue;
        uses[count++] = step->in[i];
        if (temp_info(plan, step->in[i])->kind == TEMP_LOADED)
            uses[count++] = temp_info(plan, step->in[i])->base;
    }
    return count;
}

static void keep_step(bool *is_live, int step) {
    if (step != NO_STEP)
        is_live[step] = true;
}

static bool *live_steps(const Plan *plan) {
    bool *is_live = NEW_ARRAY(plan->ws, bool, plan->steps.count);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (plan->outputs[gpr] != NO_TEMP)
            keep_step(is_live, temp_info(plan, plan->outputs[gpr])->maker);
    for (int index = plan->steps.count - 1; index >= 0; index--) {
        const Step *step = &plan->steps.at[index];
        is_live[index] |= step->op == X86_STORE;
        if (!is_live[index])
            continue;
        keep_step(is_live, step->flag_from);
        Temp uses[MOST_STEP_USES];
        for (int i = step_uses(plan, step, uses) - 1; i >= 0; i--)
            keep_step(is_live, temp_info(plan, uses[i])->maker);
    }
    return is_live;
}

void plan_remove_dead_steps(Plan *plan) {
    const bool *is_live = live_steps(plan);
    int *moved_to = workspace_ints(plan->ws, plan->steps.count, NO_STEP);
    int count = 0;
    for (int index = 0; index < plan->steps.count; index++) {
        Step step = plan->steps.at[index];
        if (!is_live[index])
            continue;
        if (step.flag_from != NO_STEP)
            step.flag_from = moved_to[step.flag_from];
        plan->steps.at[moved_to[index] = count++] = step;
    }
    plan->steps.count = count;
    VEC_EACH (temp, plan->temps)
        if (temp->maker != NO_STEP)
            temp->maker = moved_to[temp->maker];
}

const char *step_text(const Plan *plan, const Step *step) {
    Workspace *ws = plan->ws;
    if (step->op == X86_STORE)
        return workspace_format(ws, "[%s%+" PRId64 "] = %s", temp_text(&plan->temps, step->in[1]),
                                step->number, temp_text(&plan->temps, step->in[0]));
    if (step->op == X86_ZERO)
        return "clear CF, OF";
    const char *text = "";
    for (int i = 0; i < 2 && step->out[i] != NO_TEMP; i++)
        text = workspace_format(ws, "%st%d ", text, step->out[i]);
    text = workspace_format(ws, "%s%s%s", text, *text ? "= " : "", x86_ops[step->op].mnemonic);
    for (int i = 0; i < 2 && step->in[i] != NO_TEMP; i++)
        text = workspace_format(ws, "%s %s", text, temp_text(&plan->temps, step->in[i]));
    return step->number ? workspace_format(ws, "%s %" PRId64, text, step->number) : text;
}

void plan_print(const Plan *plan, FILE *out) {
    VEC_EACH (step, plan->steps)
        fprintf(out, "%s\n", step_text(plan, step));
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (plan->outputs[gpr] != NO_TEMP)
            fprintf(out, "output %s %s\n", gpr_name(gpr, 8),
                    temp_text(&plan->temps, plan->outputs[gpr]));
}
