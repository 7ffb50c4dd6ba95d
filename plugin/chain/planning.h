// SPDX-License-Identifier: GPL-3.0-or-later
// What the planner's files share. Each calls only those that are declared before its own part, and
// planner.c drives them all.
#ifndef DUALCARRY_CHAIN_PLANNING_H
#define DUALCARRY_CHAIN_PLANNING_H

#include "chain/accumulator.h"
#include "chain/planner.h"

// A recipe's word, or a constant or finished word that the planner brings itself.
typedef struct {
    Temp temp; // NO_TEMP until it is planned
    uint64_t max;
    bool is_bit;
    int band;      // the latest that it belongs to, or 0
    int judged_at; // the epoch for which `is_blocked` holds
    bool is_blocked, is_being_judged;
} Factor;

typedef enum {
    PHASE_DOUBLED,
    PHASE_PRODUCTS,
    PHASE_REST,
    PHASE_NEGATIVE
} Phase;

// x * y * B^column, of factors. A plain word is a product with the factor one.
typedef struct {
    int x, y;
    int column;
    int gate;            // a factor that must be read before this goes in, or NO_RECIPE
    mpz_srcptr multiple; // if not NULL it stands for y, and has a run of all-ones digits
    Phase phase;
    bool is_own;      // it depends on a digit of its own sum
    bool in_x_row;    // it is one digit of a longer multiple of x
    bool is_masked;   // x is a bit and y a constant, so the product is one word
    bool is_inverted; // and that word is y if the bit is clear
    bool is_twice;    // it goes in twice, from one multiply
    bool is_parked;   // it was taken out of the accumulator, to keep carry chains short
    bool in_band;     // the sum's current one
    bool is_picked, is_done;
    Value source;
} Summand;

typedef struct {
    int id, shape;
    Accumulator accumulator;
    VEC(Summand) summands; // by column
    bool is_started, is_active, has_links, must_double, has_parked;
    bool by_columns;
    int place; // in the planner's order of columns, or -1
    bool in_bands;
    int band_width;
    int pivot; // the factor whose partners make the band, or NO_RECIPE
} SumState;

typedef struct {
    Chains *chains;
    const Sums *sums;
    Resources resources;
    VEC(Factor) factors;  // recipes first, under their own numbers
    IntVec temps_factors; // by temporary: the first factor that it is, or NO_RECIPE
    int one;              // the factor 1
    SumState *states;
    int stores_done;
    int epoch;           // changes whenever a factor may have become blocked or free
    Temp multiplier;     // of the latest product
    int bands;           // started so far
    IntVec column_order; // the sums of two words, in the order in which they are planned
    int open_columns;    // 0 while that order is being found
} Planner;

static inline bool planner_chooses(Planner *planner, Choice choice) {
    return is_chosen(&planner->chains->oracle, choice);
}

// A summand that a pass takes.
typedef struct {
    int summand;
    int multiplier; // its factor that the pass's other products share
    bool is_alone;  // it has no such neighbour
} Pick;

typedef enum {
    PICKED_NOTHING, // the summands were only regrouped
    PICKED_ADDITION,
    PICKED_SUBTRACTION,
    PICKED_COMPLEMENT, // one summand with a `multiple`
    PICKED_DOUBLING,   // of the accumulator, while the picks go in
} PickedKind;

// The next pass of a sum. Its factors need not have been planned yet.
typedef struct {
    PickedKind kind;
    VEC(Pick) picks;
    int carry_in;    // a summand, or -1
    bool is_partial; // see PassOperands
    int multiplier;  // of a row, or NO_RECIPE
} Picked;

// factors.c
int factor_of_temp(Planner *planner, Temp temp);
int constant_factor(Planner *planner, uint64_t number);
void settle_factor(Planner *planner, int factor, Temp temp);

// How many stores must be done before the load.
int stores_before(const Planner *planner, Value load);

// Whether the digit cannot be read before the summand is in.
bool digit_awaits(const Planner *planner, int digit, const Summand *summand);

// Whether the factor waits for an unfinished digit of a sum that is being planned.
bool is_blocked(Planner *planner, int factor);
bool summand_is_blocked(Planner *planner, const Summand *summand);
bool is_ready(Planner *planner, const Summand *summand);

// summands.c
void list_summands(Planner *planner, SumState *state);
void insert_summand(Planner *planner, SumState *state, Summand summand);
void insert_word(Planner *planner, SumState *state, Temp word, Summand place);
bool is_word(const Planner *planner, const Summand *summand);

// The end of the lowest run of all-ones digits that is worth a subtraction, or 0.
int end_of_ones(mpz_srcptr multiple);

// Numbers the shapes of the sums that multiply.
void find_shapes(Planner *planner);

// bands.c
// Makes the accumulator's words from this column up summands again.
void park_words(Planner *planner, SumState *state, int first, Phase phase);
bool wants_bands(Planner *planner, const SumState *state);
void start_band(Planner *planner, SumState *state, const Summand *first, int multiplier);
const Summand *next_in_band(Planner *planner, SumState *state); // or NULL

// columns.c
bool is_column(const SumState *state);
int open_columns(Chains *chains, const IntVec *column_order);

// The nth column that is open beside this one, or NULL.
SumState *neighbour(Planner *planner, const SumState *state, int n);

// A product by the factor that could go in now, or NULL.
Summand *product_by(Planner *planner, SumState *state, int factor);
int count_sharers(Planner *planner, const SumState *state, int factor);

// rows.c
void start_sum(Planner *planner, SumState *state);
Picked pick_pass(Planner *planner, SumState *state);

// passes.c
// All the factors of the picks must have been planned.
void add_pass(Planner *planner, SumState *state, const Picked *picked);

// words.c
typedef struct {
    int of; // a recipe, or NO_RECIPE for zero
    uint64_t times;
} WordMultiple;

// What the operation is a multiple of, if one multiply is wanted for it; else `of` is NO_RECIPE.
WordMultiple as_one_product(Planner *planner, int id);

// Any operation but a load.
Temp add_operation(Planner *planner, const Recipe *recipe, const Temp in[3]);
Temp add_select(Chains *chains, Temp condition, Temp odd, Temp even);

#endif
