// SPDX-License-Identifier: GPL-3.0-or-later
// Breaks a sum's addends into products of two words.
#include "chain/planning.h"

void insert_summand(Planner *planner, SumState *state, Summand summand) {
    if (summand.column >= state->accumulator.columns)
        return;
    int index = VEC_PUSH(planner->chains->ws, state->summands, summand);
    for (; index > 0 && state->summands.at[index - 1].column > summand.column; index--)
        state->summands.at[index] = state->summands.at[index - 1];
    state->summands.at[index] = summand;
}

void insert_word(Planner *planner, SumState *state, Temp word, Summand place) {
    place.x = factor_of_temp(planner, word);
    place.y = planner->one;
    place.gate = NO_RECIPE;
    place.source = NO_VALUE;
    insert_summand(planner, state, place);
}

bool is_word(const Planner *planner, const Summand *summand) {
    return summand->is_masked ||
           (summand->y == planner->one && !summand->in_x_row && !summand->multiple);
}

int end_of_ones(mpz_srcptr multiple) {
    int size = (int)mpz_size(multiple);
    int end = 0;
    while (end < size && !mpz_getlimbn(multiple, end))
        end++;
    // The lowest digit does not count: its complement is 1, not 0.
    for (end++; end < size && mpz_getlimbn(multiple, end) != UINT64_MAX;)
        end++;
    if (end >= size)
        return 0;
    while (end < size && mpz_getlimbn(multiple, end) == UINT64_MAX)
        end++;
    return end;
}

// A bit times a digit is a masked word, so the whole multiple goes in with the plain words.
static void list_masks(Planner *planner, SumState *state, Summand summand, mpz_srcptr multiple) {
    for (size_t i = 0; i < mpz_size(multiple); i++, summand.column++) {
        uint64_t digit = mpz_getlimbn(multiple, (mp_size_t)i);
        summand.y = constant_factor(planner, digit);
        summand.is_masked = digit > 1 || summand.is_inverted;
        if (digit)
            insert_summand(planner, state, summand);
    }
}

static bool subtracts_another(const Sum *sum, int word) {
    VEC_EACH (addend, sum->addends)
        if (addend->x != word && mpz_sgn(addend->coefficient) < 0)
            return true;
    return false;
}

// The constant k less k times a bit is a mask of k by the other value of that bit.
static const Addend *cancelling_bit(Planner *planner, const Sum *sum) {
    mpz_ptr total = integer_new(planner->chains->ws);
    VEC_EACH (addend, sum->addends) {
        if (addend->y != NO_RECIPE || addend->gate != NO_RECIPE ||
            mpz_cmp_ui(sum->constant, 1) <= 0 || !planner->factors.at[addend->x].is_bit)
            continue;
        mpz_mul_2exp(total, addend->coefficient, column_bits(addend->column));
        mpz_add(total, total, sum->constant);
        if (mpz_divisible_2exp_p(total, column_bits(sum->columns)) &&
            planner_chooses(planner, CHOICE_MASKS))
            return addend;
    }
    return NULL;
}

static void list_digits(Planner *planner, SumState *state, Summand summand, mpz_srcptr multiple) {
    summand.in_x_row = mpz_size(multiple) > 1;
    for (size_t i = 0; i < mpz_size(multiple); i++, summand.column++) {
        uint64_t digit = mpz_getlimbn(multiple, (mp_size_t)i);
        bool repeats = !summand.in_x_row &&
                       (digit == 2 || (digit == 3 && planner_chooses(planner, CHOICE_SHIFTS)));
        summand.y = constant_factor(planner, repeats ? 1 : digit);
        for (int times = repeats ? (int)digit : digit != 0; times > 0; times--)
            insert_summand(planner, state, summand);
    }
}

static void list_scaled_word(Planner *planner, SumState *state, Summand summand,
                             mpz_srcptr coefficient) {
    int room = state->accumulator.columns - summand.column;
    mpz_ptr multiple = integer_new(planner->chains->ws);
    mpz_tdiv_r_2exp(multiple, coefficient, column_bits(room));
    if (planner->factors.at[summand.x].is_bit && mpz_cmp_ui(multiple, 1) != 0 &&
        planner_chooses(planner, CHOICE_MASKS)) {
        // Masks of all ones stand for a borrow, and spare it a pass of its own.
        if (room > 1 && !subtracts_another(&planner->sums->sums.at[state->id], summand.x))
            mpz_fdiv_r_2exp(multiple, multiple, column_bits(room));
        summand.phase = mpz_sgn(multiple) < 0 ? PHASE_NEGATIVE : summand.phase;
        list_masks(planner, state, summand, multiple);
        return;
    }
    // In the top column a factor's sign is only a way to write it.
    if (room == 1 && mpz_cmp_si(multiple, -1) < 0)
        mpz_fdiv_r_2exp(multiple, multiple, WORD_BITS);
    if (mpz_sgn(multiple) < 0) {
        summand.phase = PHASE_NEGATIVE;
    } else if (end_of_ones(multiple) && (int)mpz_size(multiple) < room &&
               planner_chooses(planner, CHOICE_COMPLEMENT)) {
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
    const Addend *inverted = cancelling_bit(planner, sum);
    VEC_EACH (addend, sum->addends) {
        Summand summand = {.x = addend->x,
                           .y = addend->y == NO_RECIPE ? planner->one : addend->y,
                           .column = addend->column,
                           .gate = addend->gate,
                           .phase = PHASE_REST,
                           .source = addend->source};
        if (addend == inverted) {
            summand.column = 0;
            summand.is_inverted = true;
            list_masks(planner, state, summand, sum->constant);
        } else if (addend->y == NO_RECIPE)
            list_scaled_word(planner, state, summand, addend->coefficient);
        else
            list_product(planner, state, summand, addend->coefficient);
    }
    for (int column = 0; column < sum->columns && !inverted; column++)
        if (mpz_getlimbn(sum->constant, column))
            insert_word(planner, state,
                        chain_constant(planner->chains, mpz_getlimbn(sum->constant, column)),
                        (Summand){.column = column, .phase = PHASE_REST});
}

// Zero for a sum that has no choices of its own. The order of the addends does not count.
static uint64_t shape_of(const Sum *sum) {
    uint64_t hash = 0;
    VEC_EACH (addend, sum->addends) {
        if (sum->columns <= 2 ||
            (addend->y == NO_RECIPE && mpz_cmpabs_ui(addend->coefficient, 2) <= 0))
            continue;
        uint64_t part = mpz_get_ui(addend->coefficient) + (uint64_t)addend->column * 4 +
                        (addend->y == NO_RECIPE);
        hash += (part * part + 1) * 0x9e3779b97f4a7c15U;
    }
    return hash;
}

void find_shapes(Planner *planner) {
    Table numbers = {0};
    int count = 0;
    for (int id = 0; id < planner->sums->sums.count; id++) {
        const Sum *sum = &planner->sums->sums.at[id];
        bool has_product = false;
        VEC_EACH (addend, sum->addends)
            has_product |= addend->y != NO_RECIPE;
        const uint64_t hash = has_product ? shape_of(sum) : 0;
        if (!hash)
            continue;
        Entry *entry = table_entry(planner->chains->ws, &numbers, &hash, 1);
        if (entry->value < 0)
            entry->value = min_int(count++, MOST_SHAPES - 1);
        planner->states[id].shape = entry->value;
    }
}
