// SPDX-License-Identifier: GPL-3.0-or-later
// Where experts would differ. Planning and lowering ask, and the search tries the answers.
#ifndef DUALCARRY_CHAIN_CHOICES_H
#define DUALCARRY_CHAIN_CHOICES_H

#include <stdbool.h>

typedef enum {
    CHOICE_PRODUCTS_FIRST = 1 << 0,   // reduce after the whole product, not row by row
    CHOICE_COMPLEMENT = 1 << 1,       // multiply by a run of ones as by a difference
    CHOICE_SHIFTS = 1 << 2,           // shifts and LEA for sparse factors
    CHOICE_BANDS = 1 << 3,            // cut rows that outgrow the registers
    CHOICE_WIDE_BANDS = 1 << 4,       // and leave them no spare register
    CHOICE_SHORT_CARRIES = 1 << 5,    // masks for selects of zero, and see x86/peephole.h
    CHOICE_BENT_ROWS = 1 << 6,        // a square's row goes on with the next factor
    CHOICE_OTHER_SIDE = 1 << 7,       // of two equally long rows, take the second
    CHOICE_WORDS_FIRST = 1 << 8,      // start a sum from its plain words, not from its products
    CHOICE_BY_COLUMNS = 1 << 9,       // with one carry flag, add each product on its own
    CHOICE_ADD_TWICE = 1 << 10,       // and a doubled one twice
    CHOICE_MASKS = 1 << 11,           // a bit times a constant is a masked word
    CHOICE_SPLIT_SHRD = 1 << 12,      // two shifts and an addition for a double shift
    CHOICE_LATE_LAST = 1 << 13,       // a column takes its summands as they become ready
    CHOICE_ONE_MORE_COLUMN = 1 << 14, // these three add up: see columns.c
    CHOICE_TWO_MORE_COLUMNS = 1 << 15,
    CHOICE_YET_MORE_COLUMNS = 1 << 16,
    CHOICE_CLEARED_ROWS = 1 << 17,    // start a row's one chain with XOR and ADC, not with ADD
    CHOICE_CLEARED_SUMS = 1 << 18,    // and every other long chain too
    CHOICE_CLEARED_BORROWS = 1 << 19, // start a subtraction with XOR and SBB
    CHOICE_SPILL_IN_PLACE = 1 << 20,  // keep a word on the stack rather than copy it
} Choice;

enum {
    CHOICE_COUNT = 21,
    // The others change nothing that a proof rests on.
    CHOICES_OF_ALGEBRA = (CHOICE_SPLIT_SHRD << 1) - 1,
    MOST_SHAPES = 4
};

// Sums of one shape, such as a formula's squares, share their answers. The first shape's also hold
// for all that is no multiplication.
typedef struct {
    unsigned of_shape[MOST_SHAPES];
} Choices;

typedef struct {
    Choices chosen;
    Choices consulted; // those that could have made a difference
    int shape;         // of the sum at hand
} Oracle;

static inline bool is_chosen(Oracle *oracle, Choice choice) {
    oracle->consulted.of_shape[oracle->shape] |= choice;
    return oracle->chosen.of_shape[oracle->shape] & choice;
}

#endif
