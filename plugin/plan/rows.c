// SPDX-License-Identifier: GPL-3.0-or-later
// Orders a sum's summands into rows. A row is the summands that share a factor and can go in now;
// the next row is the one through the lowest unfinished column. That alone gives a schoolbook
// product its rows, and puts a Montgomery reduction between them.
#include "plan/planning.h"

typedef struct {
    int multiplier;
    IntVec members; // summands, by column
    int last_column;
} Row;

static bool uses_rdx(const Planner *planner, int factor) {
    return planner->multiplier != NO_TEMP &&
           planner->factors.at[factor].temp == planner->multiplier;
}

// When the summand's words could be there. What comes straight from the inputs counts as one time.
static int arrival(const Planner *planner, const Summand *summand) {
    enum {
        EARLY = 3
    };
    int ready = 0;
    const int factors[] = {summand->x, summand->y};
    for (int i = 0; i < 2; i++)
        if (planner->factors.at[factors[i]].temp != NO_TEMP)
            ready = max_int(ready,
                            temp_info(planner->plan, planner->factors.at[factors[i]].temp)->ready);
    if (ready <= EARLY)
        return 0;
    return ready + (is_word(planner, summand) ? 0 : work_latency(WORK_WIDE_MULTIPLY));
}

// Less is sooner. A reduction goes before the next row of the product, to keep the window narrow.
static int rank_in_column(Planner *planner, const SumState *state, const Summand *summand) {
    enum {
        RANKS = 6
    };
    int time = is_column(state) ? arrival(planner, summand) : 0;
    int rank = time && is_chosen(planner->plan, CHOICE_LATE_LAST) ? time * RANKS : 0;
    if (summand->is_parked)
        return rank + 5;
    if (is_word(planner, summand))
        return rank + (is_chosen(planner->plan, CHOICE_WORDS_FIRST) ? 1 : 4);
    if (summand->is_own)
        return rank;
    return rank + (uses_rdx(planner, summand->x) || uses_rdx(planner, summand->y) ? 2 : 3);
}

static const Summand *next_summand(Planner *planner, const SumState *state) {
    const Summand *best = NULL;
    VEC_EACH (summand, state->summands) {
        bool sooner =
            !best || summand->phase < best->phase ||
            (summand->phase == best->phase && summand->column == best->column &&
             !summand->is_done &&
             rank_in_column(planner, state, summand) < rank_in_column(planner, state, best));
        if (sooner && is_ready(planner, summand))
            best = summand;
    }
    if (!best)
        refuse(planner->plan->ws, "its sums depend on each other in a circle");
    return best;
}

static Row product_row(Planner *planner, const SumState *state, const Summand *first, int factor) {
    Row row = {.multiplier = factor, .last_column = first->column - 1};
    for (int i = (int)(first - state->summands.at); i < state->summands.count; i++) {
        const Summand *summand = &state->summands.at[i];
        if (first->in_band && summand->column >= first->column + state->band_width)
            break;
        bool shares = summand->x == factor || (summand->y == factor && factor != planner->one);
        if (shares && summand->column > row.last_column && summand->phase == first->phase &&
            summand->in_band == first->in_band && !summand->multiple &&
            !is_word(planner, summand) && is_ready(planner, summand)) {
            VEC_PUSH(planner->plan->ws, row.members, i);
            row.last_column = summand->column;
        }
    }
    return row;
}

static Row longest_row(Planner *planner, const SumState *state, const Summand *first) {
    Row by_x = product_row(planner, state, first, first->x);
    if (first->y == planner->one || first->x == first->y)
        return by_x;
    Row by_y = product_row(planner, state, first, first->y);
    if (by_x.members.count != by_y.members.count)
        return by_x.members.count > by_y.members.count ? by_x : by_y;
    if (by_x.members.count == 1) {
        if (uses_rdx(planner, first->x) || uses_rdx(planner, first->y))
            return uses_rdx(planner, first->y) ? by_y : by_x;
        return count_sharers(planner, state, first->y) > count_sharers(planner, state, first->x)
                   ? by_y
                   : by_x;
    }
    if (first->in_band) // the band's factors stay in memory
        return planner->factors.at[first->x].band == planner->bands ? by_y : by_x;
    return is_chosen(planner->plan, CHOICE_OTHER_SIDE) ? by_y : by_x;
}

static void materialise_factors(Planner *planner, const Summand *summand) {
    if (summand->gate != NO_RECIPE)
        materialise(planner, summand->gate);
    materialise(planner, summand->x);
    materialise(planner, summand->y);
}

static void set_origin(Planner *planner, const SumState *state, const Summand *summand) {
    planner->plan->origin = (Origin){state->id, summand->column, summand->source, 0};
}

void put_summand(Planner *planner, SumState *state, Tray *tray, Summand *summand, int multiplier,
                 bool is_alone) {
    materialise_factors(planner, summand);
    set_origin(planner, state, summand);
    put_product(planner, tray, summand->column, multiplier,
                summand->x == multiplier ? summand->y : summand->x, is_alone);
    summand->is_done = true;
    state->tray_column = min_int(state->tray_column, summand->column);
}

static void put_row(Planner *planner, SumState *state, Tray *tray, const Row *row) {
    // Factors may take passes of other sums, which must not come between this row's multiplies.
    VEC_EACH (index, row->members)
        materialise_factors(planner, &state->summands.at[*index]);
    VEC_EACH (index, row->members)
        put_summand(planner, state, tray, &state->summands.at[*index], row->multiplier,
                    row->members.count == 1);
}

// The rows of a square are short, and one chain can run on through the next.
static void bend_row(Planner *planner, SumState *state, Tray *tray) {
    VEC_EACH (summand, state->summands)
        if (summand->phase == PHASE_DOUBLED && summand->column == tray->last &&
            tray->at[tray->last].count == 1 && summand->column > tray->first && !state->in_bands &&
            is_ready(planner, summand) && is_chosen(planner->plan, CHOICE_BENT_ROWS)) {
            Row row = longest_row(planner, state, summand);
            put_row(planner, state, tray, &row);
        }
}

static void put_words(Planner *planner, SumState *state, const Accumulator *onto, Tray *tray,
                      const Summand *first, int per_column) {
    Phase phase = first->phase;
    bool is_parked = first->is_parked;
    VEC_EACH (summand, state->summands)
        if (is_word(planner, summand) && summand->phase == phase &&
            (is_parked || !summand->is_parked) &&
            words_in_column(onto, tray, summand->column) < per_column && is_ready(planner, summand))
            put_summand(planner, state, tray, summand, summand->x, true);
}

// A second chain costs an instruction to start and one to end, so it needs a few words to pay.
static bool wants_two_chains(Planner *planner, const SumState *state, const Tray *tray) {
    enum {
        LEAST_COLUMNS = 3
    };
    int columns = 0;
    int last = -1;
    VEC_EACH (summand, state->summands)
        if (summand->column != last && summand->column <= tray->last && !summand->is_parked &&
            summand->phase == PHASE_REST && is_word(planner, summand) &&
            is_ready(planner, summand)) {
            last = summand->column;
            columns++;
        }
    return columns >= LEAST_COLUMNS;
}

// The first row of a reduction after the product: its carries need not run through the high half.
static void park_above_reduction(Planner *planner, SumState *state, const Summand *first) {
    int top = first->multiple ? first->column + (int)mpz_size(first->multiple)
                              : longest_row(planner, state, first).last_column + 1;
    state->has_parked = true;
    park_words(planner, state, top, PHASE_REST);
}

// Doubles the cross products on one flag while the diagonal goes in on the other.
static void double_accumulator(Planner *planner, SumState *state) {
    Accumulator *accumulator = &state->accumulator;
    Tray tray = tray_new(accumulator);
    for (int column = 0; column < accumulator->columns; column++)
        tray_put(&tray, column, accumulator->words[column]);
    mpz_set(tray.limit, accumulator->limit);
    int free_column = 0;
    VEC_EACH (summand, state->summands)
        if (summand->x == summand->y && summand->phase != PHASE_NEGATIVE &&
            summand->column >= free_column && accumulator->columns > 2 &&
            is_ready(planner, summand)) {
            put_summand(planner, state, &tray, summand, summand->x, true);
            free_column = summand->column + 2;
        }
    planner->plan->origin.sum = state->id;
    accumulator_add(accumulator, &tray);
    state->must_double = false;
}

static void subtract_row(Planner *planner, SumState *state, const Summand *first) {
    Accumulator *accumulator = &state->accumulator;
    Accumulator subtrahend = accumulator_new(planner->plan, accumulator->columns);
    Tray tray = tray_new(&subtrahend);
    if (is_word(planner, first)) {
        put_words(planner, state, &subtrahend, &tray, first, 1);
    } else {
        Row row = longest_row(planner, state, first);
        put_row(planner, state, &tray, &row);
    }
    accumulator_add(&subtrahend, &tray);
    subtract_words(accumulator->words, &subtrahend, tray.first, accumulator->columns);
    accumulator->limit = NULL;
}

static void add_words(Planner *planner, SumState *state, const Summand *first) {
    Accumulator *accumulator = &state->accumulator;
    Tray tray = tray_new(accumulator);
    put_words(planner, state, accumulator, &tray, first, 2);
    if (wants_two_chains(planner, state, &tray))
        put_words(planner, state, accumulator, &tray, first, COLUMN_CAPACITY);
    accumulator_add(accumulator, &tray);
}

// A row's lowest column has no high word, which leaves room for another.
static void put_parked_word(Planner *planner, SumState *state, Tray *tray, Phase phase) {
    VEC_EACH (summand, state->summands)
        if (summand->is_parked && !summand->is_done && summand->phase == phase &&
            summand->column == tray->first &&
            words_in_column(&state->accumulator, tray, tray->first) < COLUMN_CAPACITY)
            put_summand(planner, state, tray, summand, summand->x, true);
}

static void add_row(Planner *planner, SumState *state, const Summand *first) {
    Tray tray = tray_new(&state->accumulator);
    Row row = longest_row(planner, state, first);
    put_row(planner, state, &tray, &row);
    if (first->in_band)
        put_parked_word(planner, state, &tray, first->phase);
    else if (first->phase == PHASE_DOUBLED)
        bend_row(planner, state, &tray);
    accumulator_add(&state->accumulator, &tray);
    share_multiplier(planner, state, row.multiplier);
}

static bool has_pending(const SumState *state, Phase phase) {
    VEC_EACH (summand, state->summands)
        if (!summand->is_done && summand->phase == phase)
            return true;
    return false;
}

static void plan_pass(Planner *planner, SumState *state) {
    const Summand *first = state->in_bands ? next_in_band(planner, state) : NULL;
    if (!first)
        first = next_summand(planner, state);
    bool is_product = !first->multiple && !is_word(planner, first);
    if (state->in_bands && is_product && !first->in_band && first->phase != PHASE_NEGATIVE) {
        start_band(planner, state, first, longest_row(planner, state, first).multiplier);
    } else if (first->is_own && !state->has_parked && first->phase == PHASE_REST &&
               !is_word(planner, first)) {
        park_above_reduction(planner, state, first);
    } else if (first->multiple) {
        materialise_factors(planner, first);
        set_origin(planner, state, first);
        add_by_complement(planner, &state->accumulator, first);
        state->summands.at[first - state->summands.at].is_done = true;
    } else if (first->phase == PHASE_NEGATIVE) {
        subtract_row(planner, state, first);
    } else if (is_product) {
        add_row(planner, state, first);
    } else {
        add_words(planner, state, first);
    }
    state->tray_column = INT_MAX;
    planner->epoch++;
    if (state->must_double && !has_pending(state, PHASE_DOUBLED))
        double_accumulator(planner, state);
    state->tray_column = INT_MAX;
    planner->epoch++;
}

// Doubling takes the whole accumulator, so a doubled product that has to wait goes in twice.
static void split_late_doubles(Planner *planner, SumState *state) {
    for (int i = 0; i < state->summands.count; i++) {
        Summand *summand = &state->summands.at[i];
        if (summand->phase == PHASE_DOUBLED && summand->is_own) {
            summand->phase = PHASE_REST;
            insert_summand(planner, state, *summand);
        }
    }
}

static void start_sum(Planner *planner, SumState *state) {
    bool has_own = false;
    VEC_EACH (summand, state->summands)
        has_own |= summand->is_own =
            summand->gate != NO_RECIPE || summand_is_blocked(planner, summand);
    split_late_doubles(planner, state);
    state->must_double = has_pending(state, PHASE_DOUBLED);
    state->in_bands = state->accumulator.columns > 2 && wants_bands(planner, state);
    bool products_first = has_own && (state->must_double || state->in_bands ||
                                      is_chosen(planner->plan, CHOICE_PRODUCTS_FIRST));
    state->has_parked = !products_first || state->in_bands;
    VEC_EACH (summand, state->summands) {
        if (summand->is_own)
            continue;
        if (products_first && summand->phase == PHASE_REST)
            summand->phase = PHASE_PRODUCTS;
        // Earlier sums are finished first, so that they do not hold registers beside this one.
        materialise_factors(planner, summand);
    }
    state->is_started = true;
    if (is_column(state) && !planner->open_columns)
        VEC_PUSH(planner->plan->ws, planner->column_order, state->id);
}

static bool is_finished(const Planner *planner, const SumState *state, int digit) {
    VEC_EACH (summand, state->summands)
        if (digit_awaits(planner, digit, summand))
            return false;
    return !state->must_double;
}

Temp plan_digit(Planner *planner, int digit) {
    const Recipe *recipe = &planner->sums->recipes.at[digit];
    SumState *state = &planner->states[recipe->sum];
    if (!state->is_active) {
        state->is_active = true;
        planner->epoch++;
        if (!state->is_started)
            start_sum(planner, state);
        while (!is_finished(planner, state, digit))
            plan_pass(planner, state);
        state->is_active = false;
        planner->epoch++;
    }
    Temp word = state->accumulator.words[recipe->column];
    return word != NO_TEMP ? word : plan_constant(planner->plan, 0);
}
