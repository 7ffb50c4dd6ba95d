// SPDX-License-Identifier: GPL-3.0-or-later
// Regroups the pieces in a chain of columns, so that they take fewer additions. Each step keeps
// every limb's total: its lower column, plus 2^32 times its upper, plus its words.
#ifndef DUALCARRY_IR_LIMBS_H
#define DUALCARRY_IR_LIMBS_H

#include "ir/columns.h"

typedef struct {
    Column *lower, *upper;
    VEC(Multiple) words; // whole ones
} Limb;

// The total of two pieces, which is a piece too. Its number comes after the region's values.
typedef struct {
    Value first, second;
    int weight; // how many halves of words it holds
} Subtotal;

typedef struct {
    const Region *region;
    VEC(Limb) limbs;
    VEC(Subtotal) subtotals;
} Limbs;

// Puts both halves of words back together, where such words fill enough of a carry chain.
void take_whole_words(Limbs *limbs);

// Adds only once any two pieces that several columns add.
void share_subtotals(Limbs *limbs);

// NULL if the piece is a value of the region.
const Subtotal *subtotal_of(const Limbs *limbs, Value piece);

// How many halves of words the column adds, or with a negative sign, subtracts.
int weight_of(const Limbs *limbs, const Column *column, int sign);

#endif
