// SPDX-License-Identifier: GPL-3.0-or-later
// Picks the summands of a sum's next pass. A row is the summands that share a factor and can go in
// now; the next row is the one through the lowest unfinished column. That alone gives a schoolbook
// product its rows, and puts a Montgomery reduction between them.
#include "chain/planning.h"

typedef struct {
    int multiplier;
    IntVec members; // summands, by column
    int last_column;
} ProductRow;

typedef struct {
    Planner *planner;
    SumState *state;
    Picked picked;
    int *heights;    // by column: the words that the picks bring
    int first, last; // columns that have some
} Picker;

static bool is_multiplier(const Planner *planner, int factor) {
    return planner->multiplier != NO_TEMP && planner->resources.carry_flags > 1 &&
           planner->factors.at[factor].temp == planner->multiplier;
}

// When the summand's words could be there. What comes straight from the inputs counts as one time.
static int arrival(const Planner *planner, const Summand *summand) {
    enum {
        EARLY = 3
    };
    int ready = max_int(chain_arrival(planner->chains, planner->factors.at[summand->x].temp),
                        chain_arrival(planner->chains, planner->factors.at[summand->y].temp));
    if (ready <= EARLY)
        return 0;
    return ready + (is_word(planner, summand) ? 0 : MULTIPLY_CYCLES);
}

// Less is sooner. A reduction goes before the next row of the product, to keep the window narrow.
static int rank_in_column(Planner *planner, const SumState *state, const Summand *summand) {
    enum {
        RANKS = 6
    };
    int time = is_column(state) || state->by_columns ? arrival(planner, summand) : 0;
    int rank = time && planner_chooses(planner, CHOICE_LATE_LAST) ? time * RANKS : 0;
    if (summand->is_parked)
        return rank + 5;
    if (is_word(planner, summand))
        return rank + (planner_chooses(planner, CHOICE_WORDS_FIRST) ? 1 : 4);
    if (summand->is_own && !state->by_columns)
        return rank;
    return rank +
           (is_multiplier(planner, summand->x) || is_multiplier(planner, summand->y) ? 2 : 3);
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
        refuse(planner->chains->ws, "its sums depend on each other in a circle");
    return best;
}

static int index_of(const SumState *state, const Summand *summand) {
    return (int)(summand - state->summands.at);
}

static ProductRow product_row(Planner *planner, const SumState *state, const Summand *first,
                              int factor) {
    ProductRow row = {.multiplier = factor, .last_column = first->column - 1};
    for (int i = index_of(state, first); i < state->summands.count; i++) {
        const Summand *summand = &state->summands.at[i];
        if ((first->in_band && summand->column >= first->column + state->band_width) ||
            (state->by_columns && first->phase != PHASE_NEGATIVE && row.members.count))
            break;
        bool shares = summand->x == factor || (summand->y == factor && factor != planner->one);
        if (shares && summand->column > row.last_column && summand->phase == first->phase &&
            summand->in_band == first->in_band && !summand->multiple &&
            !is_word(planner, summand) && is_ready(planner, summand)) {
            VEC_PUSH(planner->chains->ws, row.members, i);
            row.last_column = summand->column;
        }
    }
    return row;
}

static ProductRow longest_row(Planner *planner, const SumState *state, const Summand *first) {
    ProductRow by_x = product_row(planner, state, first, first->x);
    if (first->y == planner->one || first->x == first->y)
        return by_x;
    ProductRow by_y = product_row(planner, state, first, first->y);
    if (by_x.members.count != by_y.members.count)
        return by_x.members.count > by_y.members.count ? by_x : by_y;
    if (by_x.members.count == 1) {
        if (is_multiplier(planner, first->x) || is_multiplier(planner, first->y))
            return is_multiplier(planner, first->y) ? by_y : by_x;
        return count_sharers(planner, state, first->y) > count_sharers(planner, state, first->x)
                   ? by_y
                   : by_x;
    }
    if (first->in_band) // the band's factors stay in memory
        return planner->factors.at[first->x].band == planner->bands ? by_y : by_x;
    return planner_chooses(planner, CHOICE_OTHER_SIDE) ? by_y : by_x;
}

static void pick(Picker *picker, Summand *summand, int multiplier, bool is_alone) {
    const Planner *planner = picker->planner;
    summand->is_picked = true;
    VEC_PUSH(planner->chains->ws, picker->picked.picks,
             (Pick){index_of(picker->state, summand), multiplier, is_alone});
    uint64_t ignored;
    bool has_high = !summand->is_masked &&
                    __builtin_mul_overflow(planner->factors.at[summand->x].max,
                                           planner->factors.at[summand->y].max, &ignored);
    int last = min_int(summand->column + has_high, picker->state->accumulator.columns - 1);
    for (int column = summand->column; column <= last; column++)
        picker->heights[column]++;
    picker->first = min_int(picker->first, summand->column);
    picker->last = max_int(picker->last, last);
}

// How many words the column would hold in the pass.
static int height(const Picker *picker, int column) {
    return picker->heights[column] + (picker->picked.kind == PICKED_SUBTRACTION ||
                                      picker->state->accumulator.words[column] != NO_TEMP);
}

static void pick_row(Picker *picker, const Summand *first) {
    const ProductRow row = longest_row(picker->planner, picker->state, first);
    VEC_EACH (index, row.members)
        pick(picker, &picker->state->summands.at[*index], row.multiplier, row.members.count == 1);
    if (picker->picked.multiplier == NO_RECIPE)
        picker->picked.multiplier = row.multiplier;
}

// The rows of a square are short, and one chain can run on through the next.
static void bend_row(Picker *picker) {
    const SumState *state = picker->state;
    VEC_EACH (summand, state->summands)
        if (summand->phase == PHASE_DOUBLED && summand->column == picker->last &&
            picker->heights[picker->last] == 1 && summand->column > picker->first &&
            !state->in_bands && !state->by_columns && is_ready(picker->planner, summand) &&
            planner_chooses(picker->planner, CHOICE_BENT_ROWS))
            pick_row(picker, summand);
}

// A row's lowest column has no high word, which leaves room for another.
static void pick_parked_word(Picker *picker, Phase phase) {
    VEC_EACH (summand, picker->state->summands)
        if (summand->is_parked && !summand->is_picked && summand->phase == phase &&
            summand->column == picker->first && height(picker, picker->first) < COLUMN_CAPACITY)
            pick(picker, summand, summand->x, true);
}

static bool is_plain_word(Picker *picker, const Summand *summand, const Summand *like) {
    return is_word(picker->planner, summand) && summand->phase == like->phase &&
           (like->is_parked || !summand->is_parked) && is_ready(picker->planner, summand);
}

// The lowest column, above the first, with a word that is loaded only after a digit of this sum
// has been stored. A carry waits there for that word, since it would otherwise ripple to the top
// once for each column.
static int column_of_late_load(Picker *picker, const Summand *first) {
    Planner *planner = picker->planner;
    VEC_EACH (summand, picker->state->summands) {
        if (summand->column <= first->column || summand->is_picked || summand->gate != NO_RECIPE ||
            !is_word(planner, summand) || summand->x >= planner->sums->recipes.count)
            continue;
        if (planner->sums->recipes.at[summand->x].kind == RECIPE_OPERATION &&
            is_blocked(planner, summand->x))
            return summand->column;
    }
    return picker->state->accumulator.columns;
}

// By columns, words above the products would widen the accumulator, and lengthen every ripple.
static int end_of_window(const Picker *picker, const Summand *first) {
    const SumState *state = picker->state;
    VEC_EACH (summand, state->summands)
        if (state->by_columns && !summand->is_picked && summand->phase == first->phase &&
            !is_word(picker->planner, summand))
            return max_int(summand->column, first->column) + 2;
    return state->accumulator.columns;
}

static void fill_columns(Picker *picker, const Summand *first, int capacity, int end) {
    VEC_EACH (summand, picker->state->summands)
        if (summand->column < end && height(picker, summand->column) < capacity &&
            is_plain_word(picker, summand, first))
            pick(picker, summand, summand->x, true);
}

// A second chain costs an instruction to start and one to end, so it needs a few words to pay.
static bool wants_two_chains(Picker *picker) {
    enum {
        LEAST_COLUMNS = 3
    };
    const Summand like = {.phase = PHASE_REST};
    int columns = 0;
    int last = -1;
    VEC_EACH (summand, picker->state->summands)
        if (summand->column != last && summand->column <= picker->last &&
            is_plain_word(picker, summand, &like)) {
            last = summand->column;
            columns++;
        }
    return columns >= LEAST_COLUMNS && picker->planner->resources.carry_flags > 1;
}

// A bit is worth the carry's place only if its column has more words than the pass could take.
static void pick_carry_in(Picker *picker, const Summand *first) {
    Summand *bit = NULL;
    int words = height(picker, first->column);
    VEC_EACH (summand, picker->state->summands) {
        if (summand->column != first->column || !is_plain_word(picker, summand, first))
            continue;
        words++;
        const Factor *factor = &picker->planner->factors.at[summand->x];
        if (!summand->is_masked && factor->is_bit)
            bit = summand;
    }
    if (bit && words == COLUMN_CAPACITY) {
        bit->is_picked = true;
        picker->picked.carry_in = index_of(picker->state, bit);
    }
}

static void pick_words(Picker *picker, const Summand *first) {
    int late = column_of_late_load(picker, first);
    int end = min_int(late, end_of_window(picker, first));
    pick_carry_in(picker, first);
    fill_columns(picker, first, 2, end);
    picker->picked.is_partial =
        late < picker->state->accumulator.columns && late == picker->last + 1;
    if (picker->picked.kind == PICKED_ADDITION && picker->picked.carry_in < 0 &&
        !picker->picked.is_partial && wants_two_chains(picker))
        fill_columns(picker, first, COLUMN_CAPACITY, end);
}

static void pick_diagonal(Picker *picker) {
    const SumState *state = picker->state;
    int free_column = 0;
    VEC_EACH (summand, state->summands)
        if (summand->x == summand->y && summand->phase != PHASE_NEGATIVE &&
            summand->column >= free_column && state->accumulator.columns > 2 &&
            is_ready(picker->planner, summand)) {
            pick(picker, summand, summand->x, true);
            free_column = summand->column + 2;
        }
}

// The first row of a reduction after the product: its carries need not run through the high half.
static void park_above_reduction(Planner *planner, SumState *state, const Summand *first) {
    int top = first->multiple ? first->column + (int)mpz_size(first->multiple)
                              : longest_row(planner, state, first).last_column + 1;
    state->has_parked = true;
    park_words(planner, state, top, PHASE_REST);
}

static bool has_pending(const SumState *state, Phase phase) {
    VEC_EACH (summand, state->summands)
        if (!summand->is_done && summand->phase == phase)
            return true;
    return false;
}

// The sum's only products, if they are one row that starts in this column.
static const Summand *lone_row_at(Planner *planner, const SumState *state, int column) {
    const Summand *first = NULL;
    int products = 0;
    VEC_EACH (summand, state->summands) {
        if (summand->is_done || is_word(planner, summand))
            continue;
        first = first ? first : summand;
        products++;
    }
    return first && first->column == column && first->phase == PHASE_REST && !first->is_own &&
                   longest_row(planner, state, first).members.count == products
               ? first
               : NULL;
}

// In r + a * b + carry, the carry word takes the place that the lowest column has for a high word.
// In a pass of its own it would ripple through all of r.
static bool pick_row_with_carry_word(Picker *picker, const Summand *first) {
    int words = height(picker, first->column);
    VEC_EACH (summand, picker->state->summands)
        words += summand->column == first->column && is_plain_word(picker, summand, first);
    if (words != 2 || picker->planner->resources.carry_flags == 1 || first->phase != PHASE_REST ||
        is_column(picker->state))
        return false;
    const Summand *row = lone_row_at(picker->planner, picker->state, first->column);
    if (!row)
        return false;
    pick_row(picker, row);
    fill_columns(picker, row, COLUMN_CAPACITY, picker->last);
    return true;
}

static void pick_from(Picker *picker, const Summand *first) {
    Planner *planner = picker->planner;
    SumState *state = picker->state;
    bool is_product = !first->multiple && !is_word(planner, first);
    if (state->in_bands && is_product && !first->in_band && first->phase != PHASE_NEGATIVE) {
        start_band(planner, state, first, longest_row(planner, state, first).multiplier);
        return;
    }
    if (first->is_own && !state->has_parked && first->phase == PHASE_REST &&
        !is_word(planner, first)) {
        park_above_reduction(planner, state, first);
        return;
    }
    picker->picked.kind = first->multiple                  ? PICKED_COMPLEMENT
                          : first->phase == PHASE_NEGATIVE ? PICKED_SUBTRACTION
                                                           : PICKED_ADDITION;
    if (!state->in_bands && pick_row_with_carry_word(picker, first))
        return;
    if (first->multiple)
        pick(picker, &state->summands.at[index_of(state, first)], first->x, true);
    else if (is_product)
        pick_row(picker, first);
    else
        pick_words(picker, first);
    if (is_product && first->in_band)
        pick_parked_word(picker, first->phase);
    else if (is_product && first->phase == PHASE_DOUBLED)
        bend_row(picker);
}

Picked pick_pass(Planner *planner, SumState *state) {
    int columns = state->accumulator.columns;
    Picker picker = {.planner = planner,
                     .state = state,
                     .picked = {.carry_in = -1, .multiplier = NO_RECIPE},
                     .heights = NEW_ARRAY(planner->chains->ws, int, columns),
                     .first = columns,
                     .last = -1};
    if (state->must_double && !has_pending(state, PHASE_DOUBLED)) {
        picker.picked.kind = PICKED_DOUBLING;
        pick_diagonal(&picker);
        return picker.picked;
    }
    const Summand *first = state->in_bands ? next_in_band(planner, state) : NULL;
    pick_from(&picker, first ? first : next_summand(planner, state));
    return picker.picked;
}

// Doubling takes the whole accumulator, so a doubled product that has to wait goes in twice.
static void split_late_doubles(Planner *planner, SumState *state) {
    for (int i = 0; i < state->summands.count; i++) {
        Summand *summand = &state->summands.at[i];
        if (summand->phase != PHASE_DOUBLED)
            continue;
        if (state->by_columns && (summand->is_own || planner_chooses(planner, CHOICE_ADD_TWICE))) {
            summand->phase = PHASE_REST;
            summand->is_twice = true;
        } else if (summand->is_own) {
            summand->phase = PHASE_REST;
            insert_summand(planner, state, *summand);
        }
    }
}

static bool has_product(const Planner *planner, const SumState *state) {
    VEC_EACH (summand, state->summands)
        if (!is_word(planner, summand))
            return true;
    return false;
}

void start_sum(Planner *planner, SumState *state) {
    bool has_own = false;
    VEC_EACH (summand, state->summands)
        has_own |= summand->is_own =
            summand->gate != NO_RECIPE || summand_is_blocked(planner, summand);
    bool is_long = state->accumulator.columns > 2 && has_product(planner, state);
    bool has_one_flag = planner->resources.carry_flags == 1;
    state->by_columns = is_long && has_one_flag && planner_chooses(planner, CHOICE_BY_COLUMNS);
    split_late_doubles(planner, state);
    state->must_double = has_pending(state, PHASE_DOUBLED);
    state->in_bands = is_long && !has_one_flag && wants_bands(planner, state);
    bool products_first =
        has_own && has_product(planner, state) &&
        (state->must_double || state->in_bands || planner_chooses(planner, CHOICE_PRODUCTS_FIRST));
    state->has_parked = !products_first || state->in_bands;
    VEC_EACH (summand, state->summands)
        if (!summand->is_own && products_first && summand->phase == PHASE_REST)
            summand->phase = PHASE_PRODUCTS;
    state->is_started = true;
}
