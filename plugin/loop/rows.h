// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a trip as one or two rows. A row takes in a carry word and passes on the next:
//
//   next * B^n + sign * (digits) = carry + (products) + sign * (addends)
//
// where each bracket has one item in each of n columns. The second row may add the first's digits.
// A row that is alone may keep part of its carry in bits, one for each of its two additions.
//
// In a chain the whole carry is one bit. So a column has only one word besides its addend: another
// load, or one half of a product. Two chains may share the products, as when the source spells out
// one for the low halves and one for the high. Each half is then a word in its own right.
#ifndef DUALCARRY_LOOP_ROWS_H
#define DUALCARRY_LOOP_ROWS_H

#include "loop/loop.h"

enum {
    MOST_ROWS = 2
};

// All are values of the loop's body.
typedef struct {
    Value factors[2]; // loads or invariants
    Value addend;     // a load, the first row's digit, a shared half, or NO_VALUE
    Value digit;
    Value other;     // in a chain: a word like the addend, or NO_VALUE
    bool takes_high; // in a chain: of the product in the column before
} RowColumn;

typedef struct {
    int carry;     // a variable
    unsigned bits; // more variables
    bool subtracts, is_chain;
    RowColumn *columns;
} Row;

typedef struct {
    int count, columns;
    Row at[MOST_ROWS];
    Value *stored;              // by value, for a store: the digit
    Value kept[MOST_VARIABLES]; // the digit that a variable is left with, or NO_VALUE
} Rows;

// NULL unless the rows are all that the loop stores and carries.
const Rows *find_rows(const Loop *loop);

// Such as "addmul row".
const char *rows_describe(const Rows *rows);

#endif
