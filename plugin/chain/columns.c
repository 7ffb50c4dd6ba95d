// SPDX-License-Identifier: GPL-3.0-or-later
// Unsaturated limbs make many sums of two words, and no two products of one share a factor. Keeping
// a few of these sums open at once lets one load of the multiplier serve them all.
#include "chain/planning.h"

bool is_column(const SumState *state) {
    return state->accumulator.columns == 2;
}

static bool is_plain_product(const Planner *planner, const Summand *summand) {
    return !summand->is_picked && summand->phase == PHASE_REST && summand->column == 0 &&
           summand->gate == NO_RECIPE && !summand->multiple && summand->y != planner->one &&
           !summand->is_masked;
}

// Whether a few steps without a wide multiply give the factor.
static bool is_at_hand(Planner *planner, int factor, int depth) {
    if (planner->factors.at[factor].temp != NO_TEMP)
        return true;
    if (depth == 0 || is_blocked(planner, factor))
        return false;
    const Recipe *recipe = &planner->sums->recipes.at[factor];
    if (recipe->kind == RECIPE_OPERATION) {
        for (int i = 0; i < ir_ops[recipe->op].operands; i++)
            if (!is_at_hand(planner, recipe->in[i], depth - 1))
                return false;
        return recipe->op != IR_LOAD ||
               stores_before(planner, recipe->source) == planner->stores_done;
    }
    const SumState *state = &planner->states[recipe->sum];
    VEC_EACH (summand, state->summands)
        if (!summand->is_done &&
            (state->accumulator.columns > 1 || !is_at_hand(planner, summand->x, depth - 1) ||
             !is_at_hand(planner, summand->y, depth - 1)))
            return false;
    return true;
}

Summand *product_by(Planner *planner, SumState *state, int factor) {
    enum {
        DEPTH = 4
    };
    Summand *found = NULL;
    VEC_EACH (summand, state->summands) {
        if (summand->phase == PHASE_DOUBLED) // doubling would take the early product too
            return NULL;
        if (!found && is_plain_product(planner, summand) &&
            (summand->x == factor || summand->y == factor) &&
            is_at_hand(planner, summand->x, DEPTH) && is_at_hand(planner, summand->y, DEPTH))
            found = summand;
    }
    return found;
}

SumState *neighbour(Planner *planner, const SumState *state, int n) {
    int place = state->place + n;
    if (!is_column(state) || state->place < 0 || place >= planner->column_order.count)
        return NULL;
    // They open in groups, so that each group's factors are loaded once.
    int group = planner->open_columns;
    if (place / group != state->place / group)
        return NULL;
    return &planner->states[planner->column_order.at[place]];
}

int count_sharers(Planner *planner, const SumState *state, int factor) {
    int count = 0;
    SumState *other;
    for (int n = 1; (other = neighbour(planner, state, n)); n++)
        count += product_by(planner, other, factor) != NULL;
    return count;
}

int open_columns(Chains *chains, const IntVec *column_order) {
    if (column_order->count < 2)
        return 1;
    return 1 + is_chosen(&chains->oracle, CHOICE_ONE_MORE_COLUMN) +
           2 * is_chosen(&chains->oracle, CHOICE_TWO_MORE_COLUMNS) +
           2 * is_chosen(&chains->oracle, CHOICE_YET_MORE_COLUMNS);
}
