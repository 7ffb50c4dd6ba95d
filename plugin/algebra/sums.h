// SPDX-License-Identifier: GPL-3.0-or-later
// What a region computes, freed from how: words, and the sums that they are digits of.
#ifndef DUALCARRY_ALGEBRA_SUMS_H
#define DUALCARRY_ALGEBRA_SUMS_H

#include "algebra/normal.h"

enum {
    NO_RECIPE = -1
};

typedef enum {
    RECIPE_OPERATION, // the IR operation `op` on `in` and `imm`; constants and leaves too
    RECIPE_DIGIT,     // the word at `column` of `sum`
} RecipeKind;

// How to get one word.
typedef struct {
    RecipeKind kind;
    IrOp op;
    int in[3];
    uint64_t imm;
    int sum, column;
    uint64_t max;
    bool is_bit;  // its max is 1, whatever `max` allows for
    Value source; // a value of the region that equals it, or NO_VALUE
} Recipe;

// coefficient * x * y * B^column. The addends of one column are its bucket, in any order.
typedef struct {
    int x, y; // y is NO_RECIPE for a plain or scaled word
    int column;
    mpz_srcptr coefficient; // of a product: 1 or 2, either sign
    int gate;               // a digit of this column that is read without this addend, or NO_RECIPE
    Value source; // the region's value for the word or the product's low half, or NO_VALUE
} Addend;

// A sum modulo B^columns.
typedef struct {
    int columns;
    VEC(Addend) addends;
    mpz_srcptr constant; // in [0, B^columns)
} Sum;

typedef struct {
    Value node;
    int base, stored; // recipes
} StoreRecipe;

typedef struct {
    const Region *region;
    Cuts cuts; // under which the sums appeared; a hint for the validator
    VEC(Recipe) recipes;
    VEC(Sum) sums;
    VEC(StoreRecipe) stores; // in program order
    int outputs[GPR_COUNT];
} Sums;

// Refuses a region whose carries cannot be brought into sums.
Sums *recognise(const Region *region);

// A phrase for users, such as "4x4 product, conditional subtraction".
const char *sums_describe(const Sums *sums);
void sums_print(const Sums *sums, FILE *out);

#endif
