// SPDX-License-Identifier: GPL-3.0-or-later
// What the planner's files share. Planning is driven by demand: a store needs a word, a word needs
// a digit, and a digit needs the rows of its sum that reach down to its column.
#ifndef DUALCARRY_PLAN_PLANNING_H
#define DUALCARRY_PLAN_PLANNING_H

#include "plan/chains.h"
#include "plan/planner.h"

#include <limits.h>

// A recipe's word, or a constant or finished word that the planner brings itself.
typedef struct {
    Temp temp; // NO_TEMP until it is needed
    uint64_t max;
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
    bool is_own;    // it depends on a digit of its own sum
    bool in_x_row;  // it is one digit of a longer multiple of x
    bool is_parked; // it was taken out of the accumulator, to keep carry chains short
    bool in_band;   // the sum's current one
    bool is_done;
    Value source;
} Summand;

typedef struct {
    int id;
    Accumulator accumulator;
    VEC(Summand) summands; // by column
    bool is_started, is_active, must_double, has_parked;
    int tray_column; // the lowest of the summands that are done but not yet added, or INT_MAX
    int place;       // in the planner's order of columns, or -1
    bool in_bands;
    int band_width;
    int pivot; // the factor whose partners make the band, or NO_RECIPE
} SumState;

typedef struct {
    Plan *plan;
    const Sums *sums;
    VEC(Factor) factors; // recipes first, under their own numbers
    int one;             // the factor 1
    SumState *states;
    int stores_done;
    int epoch;           // changes whenever a factor may have become blocked or free
    Temp multiplier;     // what rdx holds, if all goes by plan
    int bands;           // started so far
    IntVec column_order; // the sums of two words, in the order in which they are planned
    int open_columns;    // 0 while that order is being found
} Planner;

// words.c
int factor_of_temp(Planner *planner, Temp temp);
int constant_factor(Planner *planner, uint64_t number);
Temp materialise(Planner *planner, int factor);

// How many stores must be done before the load.
int stores_before(const Planner *planner, Value load);

// Whether the factor waits for an unfinished digit of a sum that is being planned.
bool is_blocked(Planner *planner, int factor);

// summands.c
void list_summands(Planner *planner, SumState *state);
void insert_summand(Planner *planner, SumState *state, Summand summand);
bool summand_is_blocked(Planner *planner, const Summand *summand);
bool is_ready(Planner *planner, const Summand *summand);
bool is_word(const Planner *planner, const Summand *summand);

// Whether the digit cannot be read before the summand is in.
bool digit_awaits(const Planner *planner, int digit, const Summand *summand);

// rows.c
Temp plan_digit(Planner *planner, int digit);
void put_summand(Planner *planner, SumState *state, Tray *tray, Summand *summand, int multiplier,
                 bool is_alone);

// bands.c
// Makes the accumulator's words from this column up summands again.
void park_words(Planner *planner, SumState *state, int first, Phase phase);
bool wants_bands(Planner *planner, const SumState *state);
void start_band(Planner *planner, SumState *state, const Summand *first, int multiplier);
const Summand *next_in_band(Planner *planner, SumState *state); // or NULL

// columns.c
bool is_column(const SumState *state);
int open_columns(Plan *plan, const IntVec *column_order);

// These look for products by the factor in the columns that are open beside this one.
int count_sharers(Planner *planner, const SumState *state, int factor);
void share_multiplier(Planner *planner, const SumState *state, int factor);

// products.c
Temp low_product(Planner *planner, Temp a, Temp b);

// If the operation is a word times a constant, and one multiply is wanted; else NO_TEMP.
Temp plan_as_product(Planner *planner, int id);

// Puts the words of multiplier * other on the tray. `is_alone` says that no MULX shares rdx.
void put_product(Planner *planner, Tray *tray, int column, int multiplier, int other,
                 bool is_alone);

// The end of the lowest run of all-ones digits that is worth a subtraction, or 0.
int end_of_ones(mpz_srcptr multiple);
void add_by_complement(Planner *planner, Accumulator *accumulator, const Summand *summand);

#endif
