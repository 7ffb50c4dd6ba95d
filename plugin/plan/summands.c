// SPDX-License-Identifier: GPL-3.0-or-later
// Breaks a sum's addends into products of two words.
#include "plan/planning.h"

void insert_summand(Planner *planner, SumState *state, Summand summand) {
    if (summand.column >= state->accumulator.columns)
        return;
    int index = VEC_PUSH(planner->plan->ws, state->summands, summand);
    for (; index > 0 && state->summands.at[index - 1].column > summand.column; index--)
        state->summands.at[index] = state->summands.at[index - 1];
    state->summands.at[index] = summand;
}

bool summand_is_blocked(Planner *planner, const Summand *summand) {
    return (summand->gate != NO_RECIPE && is_blocked(planner, summand->gate)) ||
           is_blocked(planner, summand->x) || is_blocked(planner, summand->y);
}

bool is_ready(Planner *planner, const Summand *summand) {
    return !summand->is_done && !summand_is_blocked(planner, summand);
}

bool is_word(const Planner *planner, const Summand *summand) {
    return summand->y == planner->one && !summand->in_x_row && !summand->multiple;
}

bool digit_awaits(const Planner *planner, int digit, const Summand *summand) {
    return !summand->is_done && summand->gate != digit &&
           summand->column <= planner->sums->recipes.at[digit].column;
}

static void list_digits(Planner *planner, SumState *state, Summand summand, mpz_srcptr multiple) {
    summand.in_x_row = mpz_size(multiple) > 1;
    for (size_t i = 0; i < mpz_size(multiple); i++, summand.column++) {
        uint64_t digit = mpz_getlimbn(multiple, (mp_size_t)i);
        bool twice = digit == 2 && !summand.in_x_row && summand.phase != PHASE_NEGATIVE;
        summand.y = constant_factor(planner, twice ? 1 : digit);
        for (int times = twice ? 2 : digit != 0; times > 0; times--)
            insert_summand(planner, state, summand);
    }
}

static void list_scaled_word(Planner *planner, SumState *state, Summand summand,
                             mpz_srcptr coefficient) {
    int room = state->accumulator.columns - summand.column;
    mpz_ptr multiple = integer_new(planner->plan->ws);
    mpz_tdiv_r_2exp(multiple, coefficient, column_bits(room));
    // In the top column a factor's sign is only a way to write it.
    if (room == 1 && mpz_cmp_si(multiple, -1) < 0)
        mpz_fdiv_r_2exp(multiple, multiple, WORD_BITS);
    if (mpz_sgn(multiple) < 0) {
        summand.phase = PHASE_NEGATIVE;
    } else if (end_of_ones(multiple) && (int)mpz_size(multiple) < room &&
               is_chosen(planner->plan, CHOICE_COMPLEMENT)) {
        for (; mpz_sgn(multiple) && !mpz_getlimbn(multiple, 0); summand.column++)
            mpz_tdiv_q_2exp(multiple, multiple, WORD_BITS);
        summand.multiple = multiple;
        insert_summand(planner, state, summand);
        return;
    }
    list_digits(planner, state, summand, multiple);
}

static void list_product(Planner *planner, SumState *state, Summand summand,
                         mpz_srcptr coefficient) {
    bool doubled = mpz_cmpabs_ui(coefficient, 2) == 0;
    if (mpz_sgn(coefficient) < 0)
        summand.phase = PHASE_NEGATIVE;
    else if (doubled)
        summand.phase = PHASE_DOUBLED;
    insert_summand(planner, state, summand);
    if (doubled && summand.phase == PHASE_NEGATIVE)
        insert_summand(planner, state, summand);
}

void list_summands(Planner *planner, SumState *state) {
    const Sum *sum = &planner->sums->sums.at[state->id];
    VEC_EACH (addend, sum->addends) {
        Summand summand = {.x = addend->x,
                           .y = addend->y == NO_RECIPE ? planner->one : addend->y,
                           .column = addend->column,
                           .gate = addend->gate,
                           .phase = PHASE_REST,
                           .source = addend->source};
        if (addend->y == NO_RECIPE)
            list_scaled_word(planner, state, summand, addend->coefficient);
        else
            list_product(planner, state, summand, addend->coefficient);
    }
    for (int column = 0; column < sum->columns; column++)
        if (mpz_getlimbn(sum->constant, column))
            insert_summand(
                planner, state,
                (Summand){.x = constant_factor(planner, mpz_getlimbn(sum->constant, column)),
                          .y = planner->one,
                          .column = column,
                          .gate = NO_RECIPE,
                          .phase = PHASE_REST,
                          .source = NO_VALUE});
}
