// SPDX-License-Identifier: GPL-3.0-or-later
// Takes the links in their order, and gives each word operation its cheapest steps.
#include "x86/lower.h"

#include "support/word-size.h"
#include "x86/lowering.h"
#include "x86/peephole.h"

Resources resources_of(const Target *target) {
    return (Resources){__builtin_popcount(target->usable),
                       sets_have(target->sets, X86_ADOX) ? 2 : 1};
}

static bool is_power_of_two(uint64_t number) {
    return number && !(number & (number - 1));
}

static bool is_lea_factor(uint64_t number) {
    return number == 2 || number == 3 || number == 5 || number == 9;
}

// a times a factor that takes two one-cycle steps at most, or NO_TEMP.
static Temp sparse_product(Lowering *lowering, Temp a, uint64_t factor) {
    Plan *plan = lowering->plan;
    if (factor == 1)
        return a;
    if (is_lea_factor(factor))
        return plan_step(plan, X86_LEA, a, a, (int64_t)factor - 1);
    if (is_power_of_two(factor))
        return plan_step(plan, X86_SHL, a, NO_TEMP, __builtin_ctzll(factor));
    if (factor == UINT64_MAX)
        return plan_step(plan, X86_NEG, a, NO_TEMP, 0);
    for (uint64_t scale = 2; scale <= 8; scale *= 2)
        if ((factor - 1) % scale == 0 && is_lea_factor((factor - 1) / scale) &&
            lowering_chooses(lowering, CHOICE_SHIFTS))
            return plan_step(plan, X86_LEA, a, sparse_product(lowering, a, (factor - 1) / scale),
                             (int64_t)scale);
    if (is_power_of_two(factor - 1) && lowering_chooses(lowering, CHOICE_SHIFTS))
        return plan_step(plan, X86_ADD, sparse_product(lowering, a, factor - 1), a, 0);
    return NO_TEMP;
}

static Temp low_product(Lowering *lowering, Temp a, Temp b) {
    Plan *plan = lowering->plan;
    if (temp_info(plan, b)->kind != TEMP_CONSTANT)
        return temp_info(plan, a)->kind == TEMP_CONSTANT ? low_product(lowering, b, a)
                                                         : plan_step(plan, X86_IMUL, a, b, 0);
    uint64_t factor = temp_info(plan, b)->number;
    Temp sparse = sparse_product(lowering, a, factor);
    if (sparse != NO_TEMP)
        return sparse;
    return fits_immediate(factor) ? plan_step(plan, X86_IMUL_BY, a, NO_TEMP, (int64_t)factor)
                                  : plan_step(plan, X86_IMUL, a, b, 0);
}

static Temp double_shift(Lowering *lowering, const Temp *in, int64_t count) {
    Plan *plan = lowering->plan;
    if (!lowering_chooses(lowering, CHOICE_SPLIT_SHRD))
        return plan_step(plan, X86_SHRD, in[0], in[1], count);
    Temp below = plan_step(plan, X86_SHR, in[0], NO_TEMP, count);
    if (count >= WORD_BITS - 3)
        return plan_step(plan, X86_LEA, below, in[1], INT64_C(1) << (WORD_BITS - count));
    Temp above = plan_step(plan, X86_SHL, in[1], NO_TEMP, WORD_BITS - count);
    return plan_step(plan, X86_ADD, below, above, 0);
}

static Temp word_sum(Plan *plan, X86Op op, const Temp *in) {
    Temp total = in[0];
    for (int i = 1; i < 3; i++)
        if (op == X86_SUB && temp_is_number(&plan->temps, total, 0))
            total = plan_step(plan, X86_NEG, in[i], NO_TEMP, 0);
        else if (!temp_is_number(&plan->temps, in[i], 0))
            total = plan_step(plan, op, total, in[i], 0);
    return total;
}

static Temp lower_operation(Lowering *lowering, const Link *link, const Temp *in) {
    static const X86Op namesakes[IR_OP_COUNT] = {
        [IR_ADD] = X86_ADD, [IR_SUB] = X86_SUB, [IR_OR] = X86_OR,  [IR_XOR] = X86_XOR,
        [IR_SHL] = X86_SHL, [IR_SHR] = X86_SHR, [IR_SAR] = X86_SAR};
    switch (link->op) {
    case IR_ADD:
    case IR_SUB:
        return word_sum(lowering->plan, namesakes[link->op], in);
    case IR_AND:
        return lower_and(lowering, in[0], in[1]);
    case IR_MUL:
        return low_product(lowering, in[0], in[1]);
    case IR_SHRD:
        return double_shift(lowering, in, link->number);
    case IR_SELECT:
        return lower_select(lowering, in[0], in[1], in[2]);
    default:
        return plan_step(lowering->plan, namesakes[link->op], in[0], in[1], link->number);
    }
}

static void lower_link(Lowering *lowering, const Link *link, X86Op multiply) {
    Plan *plan = lowering->plan;
    Temp in[3];
    for (int i = 0; i < 3; i++)
        in[i] = lowered(lowering, link->in[i]);
    plan->origin = link->origin;
    lowering->chains->oracle.shape = link->shape;
    switch (link->kind) {
    case LINK_PASS:
        lower_pass(lowering, &link->pass);
        break;
    case LINK_PRODUCT: {
        Temp low = plan_step(plan, multiply, in[0], in[1], 0);
        define_lowered(lowering, link->out[0], low);
        define_lowered(lowering, link->out[1], low + 1);
        break;
    }
    case LINK_OPERATION:
        define_lowered(lowering, link->out[0], lower_operation(lowering, link, in));
        break;
    case LINK_COPY:
        define_lowered(lowering, link->out[0], plan_step(plan, X86_MOV, in[0], NO_TEMP, 0));
        break;
    case LINK_STORE:
        plan_step(plan, X86_STORE, in[0], in[1], link->number);
        plan->steps.at[plan->steps.count - 1].store = link->store;
    }
}

Plan *lower_chains(Chains *chains, const Target *target) {
    Plan *plan = plan_new(chains->ws, chains->region);
    Lowering lowering = {chains, plan,
                         .lowered = workspace_ints(chains->ws, chains->temps.count, NO_TEMP)};
    VEC_EACH (link, chains->links)
        lower_link(&lowering, link, sets_have(target->sets, X86_MULX) ? X86_MULX : X86_MUL);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        plan->outputs[gpr] = lowered(&lowering, chains->outputs[gpr]);
    chains->oracle.shape = 0;
    plan->spills_in_place = lowering_chooses(&lowering, CHOICE_SPILL_IN_PLACE);
    plan_remove_dead_steps(plan);
    shorten_carries(plan, &chains->oracle);
    plan_remove_dead_steps(plan);
    return plan;
}
