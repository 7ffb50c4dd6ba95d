// SPDX-License-Identifier: GPL-3.0-or-later
// Moves a bit between CF, a word and a mask. A carry is always written to a word, and is read from
// the flag while that still holds it; the write is then mostly dead.
#include "x86/lowering.h"

Temp lowered(Lowering *lowering, Temp of_chains) {
    if (of_chains == NO_TEMP || lowering->lowered[of_chains] != NO_TEMP)
        return of_chains == NO_TEMP ? NO_TEMP : lowering->lowered[of_chains];
    Plan *plan = lowering->plan;
    TempInfo leaf = *chain_temp(lowering->chains, of_chains);
    leaf.base = lowered(lowering, leaf.base);
    return lowering->lowered[of_chains] = leaf.kind == TEMP_CONSTANT
                                              ? plan_constant(plan, leaf.number)
                                              : VEC_PUSH(plan->ws, plan->temps, leaf);
}

void define_lowered(Lowering *lowering, Temp of_chains, Temp of_plan) {
    // No store can change a computed word.
    if (temp_info(lowering->plan, of_plan)->kind == TEMP_LOADED)
        of_plan = plan_step(lowering->plan, X86_MOV, of_plan, NO_TEMP, 0);
    const TempInfo *known = chain_temp(lowering->chains, of_chains);
    TempInfo *info = temp_info(lowering->plan, of_plan);
    lowering->lowered[of_chains] = of_plan;
    if (info->kind != TEMP_COMPUTED)
        return;
    info->max = known->max;
    info->is_bit |= known->is_bit;
    if (known->source != NO_VALUE)
        info->source = lowering->plan->steps.at[info->maker].origin.value = known->source;
}

static LowBit *low_bit_of(Lowering *lowering, Temp word) {
    while (lowering->low_bits.count <= word)
        VEC_PUSH(lowering->plan->ws, lowering->low_bits, (LowBit){NO_STEP, NO_TEMP});
    return &lowering->low_bits.at[word];
}

static bool is_in_carry(Lowering *lowering, Temp word) {
    return lowering->plan->carry_from != NO_STEP &&
           low_bit_of(lowering, word)->in_carry == lowering->plan->carry_from;
}

void bit_to_carry(Lowering *lowering, Temp word) {
    if (is_in_carry(lowering, word))
        return;
    plan_step(lowering->plan, X86_BT, word, NO_TEMP, 0);
    low_bit_of(lowering, word)->in_carry = lowering->plan->carry_from;
}

Temp carry_as_bit(Lowering *lowering, Temp zero) {
    Plan *plan = lowering->plan;
    Temp bit = plan_step(plan, X86_SETC, zero, NO_TEMP, 0);
    temp_info(plan, bit)->max = 1;
    temp_info(plan, bit)->is_bit = true;
    low_bit_of(lowering, bit)->in_carry = plan->carry_from;
    return bit;
}

Temp carry_as_mask(Lowering *lowering) {
    Temp mask = plan_step(lowering->plan, X86_MASK, NO_TEMP, NO_TEMP, 0);
    *low_bit_of(lowering, mask) = (LowBit){lowering->plan->carry_from, mask};
    return mask;
}

// NO_TEMP if it would take more than one step.
static Temp mask_of(Lowering *lowering, Temp word) {
    Temp mask = low_bit_of(lowering, word)->mask;
    if (mask == NO_TEMP && is_in_carry(lowering, word))
        mask = carry_as_mask(lowering);
    else if (mask == NO_TEMP && temp_info(lowering->plan, word)->is_bit)
        mask = plan_step(lowering->plan, X86_NEG, word, NO_TEMP, 0);
    return low_bit_of(lowering, word)->mask = mask;
}

Temp lower_and(Lowering *lowering, Temp a, Temp b) {
    Plan *plan = lowering->plan;
    if (temp_is_number(&plan->temps, b, UINT32_MAX))
        return plan_step(plan, X86_LOW_HALF, a, NO_TEMP, 0);
    return temp_is_number(&plan->temps, a, UINT32_MAX) ? lower_and(lowering, b, a)
                                                       : plan_step(plan, X86_AND, a, b, 0);
}

Temp lower_select(Lowering *lowering, Temp condition, Temp odd, Temp even) {
    Plan *plan = lowering->plan;
    bool is_all_ones = temp_is_number(&plan->temps, odd, UINT64_MAX);
    if (temp_is_number(&plan->temps, even, 0) &&
        (is_all_ones || temp_is_number(&plan->temps, odd, UINT32_MAX) ||
         lowering_chooses(lowering, CHOICE_SHORT_CARRIES))) {
        Temp mask = mask_of(lowering, condition);
        if (mask != NO_TEMP)
            return is_all_ones ? mask : lower_and(lowering, mask, odd);
    }
    bit_to_carry(lowering, condition);
    return plan_step(plan, X86_CMOVC, even, odd, 0);
}
