// SPDX-License-Identifier: GPL-3.0-or-later
// Carry chains: adds a tray of words to an accumulator in one pass from the low column to the high.
#ifndef DUALCARRY_PLAN_CHAINS_H
#define DUALCARRY_PLAN_CHAINS_H

#include "plan/plan.h"
#include "support/integer.h"

// A number modulo B^columns. No carry is left waiting between passes.
typedef struct {
    Plan *plan;
    int columns;
    Temp *words;   // NO_TEMP for zero
    mpz_ptr limit; // bounds the number; NULL once it may have wrapped
} Accumulator;

// With the accumulator's own word, two chains take three words a column.
enum {
    COLUMN_CAPACITY = 3
};

typedef struct {
    Temp words[COLUMN_CAPACITY];
    int count;
} TrayColumn;

typedef struct {
    int columns;
    TrayColumn *at;
    int first, last; // columns that hold words; first > last if none does
    mpz_ptr limit;   // bounds the total of the words
} Tray;

Accumulator accumulator_new(Plan *plan, int columns);

Tray tray_new(const Accumulator *accumulator);

// A word above the top column is dropped. The caller adds to the limit.
void tray_put(Tray *tray, int column, Temp word);
void tray_raise_limit(Tray *tray, int column, uint64_t a, uint64_t b);

// How many words the column holds in the two together.
int words_in_column(const Accumulator *accumulator, const Tray *tray, int column);

void accumulator_add(Accumulator *accumulator, const Tray *tray);

// words[first..end) -= subtrahend's, in one borrow chain whose last borrow is dropped.
void subtract_words(Temp *words, const Accumulator *subtrahend, int first, int end);

#endif
