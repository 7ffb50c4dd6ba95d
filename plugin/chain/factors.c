// SPDX-License-Identifier: GPL-3.0-or-later
// The words that sums are made of, and which of them could be planned now.
#include "chain/planning.h"

void settle_factor(Planner *planner, int factor, Temp temp) {
    planner->factors.at[factor].temp = temp;
    vec_extend(planner->chains->ws, &planner->temps_factors, temp + 1, NO_RECIPE);
    if (planner->temps_factors.at[temp] == NO_RECIPE)
        planner->temps_factors.at[temp] = factor;
}

int factor_of_temp(Planner *planner, Temp temp) {
    if (temp >= planner->temps_factors.count || planner->temps_factors.at[temp] == NO_RECIPE) {
        const TempInfo *info = chain_temp(planner->chains, temp);
        const Factor factor = {.max = info->max, .is_bit = info->is_bit};
        settle_factor(planner, VEC_PUSH(planner->chains->ws, planner->factors, factor), temp);
    }
    return planner->temps_factors.at[temp];
}

int constant_factor(Planner *planner, uint64_t number) {
    return factor_of_temp(planner, chain_constant(planner->chains, number));
}

int stores_before(const Planner *planner, Value load) {
    const Sums *sums = planner->sums;
    int count = sums->stores.count;
    while (count > planner->stores_done &&
           (sums->stores.at[count - 1].node > load ||
            !ir_may_alias(sums->region, sums->stores.at[count - 1].node, load)))
        count--;
    return count;
}

bool digit_awaits(const Planner *planner, int digit, const Summand *summand) {
    return !summand->is_done && summand->gate != digit &&
           summand->column <= planner->sums->recipes.at[digit].column;
}

static bool digit_is_blocked(Planner *planner, int digit) {
    const SumState *state = &planner->states[planner->sums->recipes.at[digit].sum];
    if (state->is_active && state->must_double)
        return true;
    VEC_EACH (summand, state->summands)
        if (digit_awaits(planner, digit, summand) &&
            (state->is_active || summand_is_blocked(planner, summand)))
            return true;
    return false;
}

static bool recipe_is_blocked(Planner *planner, int id) {
    const Recipe *recipe = &planner->sums->recipes.at[id];
    if (recipe->kind == RECIPE_DIGIT)
        return digit_is_blocked(planner, id);
    for (int i = 0; i < ir_ops[recipe->op].operands; i++)
        if (is_blocked(planner, recipe->in[i]))
            return true;
    int end = recipe->op == IR_LOAD ? stores_before(planner, recipe->source) : 0;
    for (int i = planner->stores_done; i < end; i++)
        if (is_blocked(planner, planner->sums->stores.at[i].base) ||
            is_blocked(planner, planner->sums->stores.at[i].stored))
            return true;
    return false;
}

bool is_blocked(Planner *planner, int factor) {
    Factor *info = &planner->factors.at[factor];
    if (info->temp != NO_TEMP)
        return false;
    if (info->is_being_judged)
        refuse(planner->chains->ws, "its sums depend on each other in a circle");
    if (info->judged_at != planner->epoch) {
        info->is_being_judged = true;
        info->is_blocked = recipe_is_blocked(planner, factor);
        info->is_being_judged = false;
        info->judged_at = planner->epoch;
    }
    return info->is_blocked;
}

bool summand_is_blocked(Planner *planner, const Summand *summand) {
    return (summand->gate != NO_RECIPE && is_blocked(planner, summand->gate)) ||
           is_blocked(planner, summand->x) || is_blocked(planner, summand->y);
}

bool is_ready(Planner *planner, const Summand *summand) {
    return !summand->is_picked && !summand_is_blocked(planner, summand);
}
