// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps the accumulator's window within the registers. Words above the window are parked: they
// become summands again, and wait on the stack.
//
// A sum whose rows are too long goes in bands. A band is every product of a few neighbouring
// factors. Its rows are as short as it is wide, and each starts a column above the last, where
// it has room for one parked word.
#include "chain/planning.h"

void park_words(Planner *planner, SumState *state, int first, Phase phase) {
    Accumulator *accumulator = &state->accumulator;
    if (!accumulator->limit || (int)mpz_size(accumulator->limit) <= first + 1)
        return;
    for (int column = first; column < accumulator->columns; column++) {
        if (accumulator->words[column] == NO_TEMP)
            continue;
        insert_word(planner, state, accumulator->words[column],
                    (Summand){.column = column, .phase = phase, .is_parked = true});
        accumulator->words[column] = NO_TEMP;
    }
    mpz_ui_pow_ui(accumulator->limit, 2, column_bits(first));
    mpz_sub_ui(accumulator->limit, accumulator->limit, 1);
}

static int partner_of(const Summand *summand, int factor) {
    return summand->x == factor ? summand->y : summand->y == factor ? summand->x : NO_RECIPE;
}

static bool is_pending_product(const Planner *planner, const Summand *summand, Phase phase) {
    return !summand->is_done && summand->phase == phase && !summand->multiple &&
           !is_word(planner, summand);
}

// Beside the window a row needs rdx, a product's two words, two pointers and a spare.
static int widest_band(Planner *planner) {
    enum {
        OTHER_REGISTERS = 7,
        NARROWEST = 3
    };
    return max_int(planner->resources.registers - OTHER_REGISTERS, NARROWEST);
}

bool wants_bands(Planner *planner, const SumState *state) {
    int *products = NEW_ARRAY(planner->chains->ws, int, planner->factors.count);
    VEC_EACH (summand, state->summands) {
        if (summand->multiple || is_word(planner, summand))
            continue;
        products[summand->y] += summand->y != summand->x && summand->y != planner->one;
        if (++products[summand->x] > widest_band(planner))
            return planner_chooses(planner, CHOICE_BANDS);
    }
    return false;
}

// The widest that divides the pivot's row evenly.
static int band_width(Planner *planner, const SumState *state, Phase phase) {
    int length = phase == PHASE_DOUBLED; // the pivot is in its own band
    int last_column = -1;
    VEC_EACH (summand, state->summands)
        if (is_pending_product(planner, summand, phase) && summand->column > last_column &&
            partner_of(summand, state->pivot) != NO_RECIPE) {
            last_column = summand->column;
            length++;
        }
    int widest = widest_band(planner) + planner_chooses(planner, CHOICE_WIDE_BANDS);
    int bands = (length + widest - 1) / widest;
    return (length + bands - 1) / bands;
}

void start_band(Planner *planner, SumState *state, const Summand *first, int multiplier) {
    Phase phase = first->phase;
    int column = first->column;
    // The band is the pivot's partners. A reduction's must be its quotients.
    if (partner_of(first, state->pivot) == NO_RECIPE)
        state->pivot = first->is_own ? partner_of(first, multiplier) : multiplier;
    state->band_width = band_width(planner, state, phase);
    int band = ++planner->bands;
    bool is_square = phase == PHASE_DOUBLED;
    if (is_square)
        planner->factors.at[state->pivot].band = band;
    VEC_EACH (summand, state->summands)
        if (is_pending_product(planner, summand, phase) &&
            partner_of(summand, state->pivot) != NO_RECIPE &&
            summand->column < column + state->band_width - is_square)
            planner->factors.at[partner_of(summand, state->pivot)].band = band;
    VEC_EACH (summand, state->summands)
        summand->in_band = is_pending_product(planner, summand, phase) &&
                           (planner->factors.at[summand->x].band == band ||
                            planner->factors.at[summand->y].band == band);
    park_words(planner, state, column + state->band_width, phase);
}

const Summand *next_in_band(Planner *planner, SumState *state) {
    VEC_EACH (summand, state->summands)
        if (summand->in_band && is_ready(planner, summand))
            return summand;
    return NULL;
}
