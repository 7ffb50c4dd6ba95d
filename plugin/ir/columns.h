// SPDX-License-Identifier: GPL-3.0-or-later
// Reads sums that are worked out half a word at a time, in a signed or unsigned accumulator.
#ifndef DUALCARRY_IR_COLUMNS_H
#define DUALCARRY_IR_COLUMNS_H

#include "ir/ir.h"
#include "support/word-size.h"

__extension__ typedef __int128 SignedWide;

// A value of at most half a word, times a small number.
typedef struct {
    Value piece;
    int times;
} Multiple;

// An accumulator that equals, as an integer, its multiples plus its constant plus the floor of the
// column below over 2^32.
typedef struct Column {
    Value value;
    VEC(Multiple) multiples;
    SignedWide constant;
    struct Column *below; // or NULL
    SignedWide min, max;
} Column;

// By value: the column that it is, or NULL. Only values that are split into halves are tried.
Column **find_columns(const Region *region);

// The column of which the value is the floor over 2^32, or NULL.
Column *column_carried_by(const Region *region, Column *const *columns, Value value);

// The word of which the value is that half, or NO_VALUE.
Value word_of_low_half(const Region *region, Value value);
Value word_of_high_half(const Region *region, Value value);

#endif
