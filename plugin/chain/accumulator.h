// SPDX-License-Identifier: GPL-3.0-or-later
// The running total of a sum, and the passes that add to it and subtract from it.
#ifndef DUALCARRY_CHAIN_ACCUMULATOR_H
#define DUALCARRY_CHAIN_ACCUMULATOR_H

#include "chain/chains.h"
#include "support/integer.h"

// A number modulo B^columns.
typedef struct {
    Chains *chains;
    int columns;
    Temp *words;   // NO_TEMP for zero
    mpz_ptr limit; // bounds the number; NULL once it may have wrapped
    int flags;     // that can hold a carry: 1 or 2
} Accumulator;

// The words that one pass brings, by column.
typedef struct {
    int columns;
    PassColumn *at;
    int first, last; // columns that hold words; first > last if none does
    mpz_ptr limit;   // bounds their total
    Temp carry_in;   // a bit for the first column, or NO_TEMP
    bool is_partial; // the carry out of the last column is returned, and does not ripple on
} PassOperands;

Accumulator accumulator_new(Chains *chains, int columns, int flags);
PassOperands operands_new(const Accumulator *accumulator);

// A word above the top column is dropped. The caller adds to the limit.
void operands_put(PassOperands *operands, int column, Temp word);
void operands_raise_limit(PassOperands *operands, int column, uint64_t a, uint64_t b);

// Both return the carry out of partial operands, or NO_TEMP.
Temp accumulator_add(Accumulator *accumulator, const PassOperands *operands);
Temp accumulator_subtract(Accumulator *accumulator, const PassOperands *operands);

#endif
