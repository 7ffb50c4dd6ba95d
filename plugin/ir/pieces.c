// SPDX-License-Identifier: GPL-3.0-or-later
// A chain of columns computes the digits, in base 2^32, of one integer: the total of all their
// multiples and constants, each at its weight. Any other way to add those gives the same digits.
//
// Two columns make a limb. A column's pieces are added to each other, which needs no carry, and a
// few chains then add those totals and the words that could stay whole.
#include "ir/pieces.h"

#include "ir/limbs.h"

#include <stdlib.h>

enum {
    LEAST_LIMBS = 2,
    MOST_LIMBS = 32
};

// What is left for the next column, in the new region.
typedef struct {
    Value carry;
    Value spill; // what an upper column holds beyond half a word
    SignedWide constant;
} Handover;

typedef struct {
    Limbs limbs;
    IntVec digits; // in the new region, as far as they have been built
    Handover handover;
} Number;

// A word of a number. The one past its last limb is what remains above, as a signed word.
typedef struct {
    Number *number;
    int index;
} PiecePlace;

typedef struct {
    const Region *region;
    Column **columns;
    Value *packed;      // by value of an upper column: the word that it goes into, or NO_VALUE
    Value *carries;     // by value of a column: its floor over 2^32, or NO_VALUE
    PiecePlace *places; // by value
    Region *into;
    const Value *renamed;
} PieceJoiner;

// The upper column, if the value is the low half of one column joined with that of the next.
static Column *packed_column(const PieceJoiner *joiner, const Node *node) {
    const Region *region = joiner->region;
    for (int side = 0; side < 2 && ir_may_join(region, node); side++) {
        const Node *shift = ir_node(region, node->in[side]);
        Column *upper =
            shift->op == IR_SHL && shift->imm == HALF_BITS ? joiner->columns[shift->in[0]] : NULL;
        if (upper && upper->below &&
            upper->below->value == word_of_low_half(region, node->in[!side]))
            return upper;
    }
    return NULL;
}

static Value plus(Region *region, Value a, int sign, Value b) {
    return (sign < 0 ? ir_sub : ir_add)(region, a, b, ir_const(region, 0)).low;
}

static Value build_piece(const PieceJoiner *joiner, const Limbs *limbs, Value piece) {
    const Subtotal *subtotal = subtotal_of(limbs, piece);
    if (!subtotal)
        return joiner->renamed[piece];
    Value first = build_piece(joiner, limbs, subtotal->first);
    return plus(joiner->into, first, 1, build_piece(joiner, limbs, subtotal->second));
}

// The column's total, but for the carry into it. It is raised by a multiple of 2^32 so that it is
// not negative, and the next column's constant is lowered to match.
static Value build_column(const PieceJoiner *joiner, Number *number, const Column *column) {
    const Limbs *limbs = &number->limbs;
    SignedWide constant = number->handover.constant + column->constant;
    int raise = weight_of(limbs, column, -1);
    number->handover.constant = (constant >> HALF_BITS) - raise;
    Value total =
        ir_const(joiner->into, ((uint64_t)constant & LOW_HALF) + ((uint64_t)raise << HALF_BITS));
    for (int sign = 1; sign >= -1; sign -= 2)
        VEC_EACH (multiple, column->multiples)
            for (int i = 0; i < sign * multiple->times; i++)
                total =
                    plus(joiner->into, total, sign, build_piece(joiner, limbs, multiple->piece));
    return total;
}

// A limb in the new region. Its high word starts from the number of borrows to come.
static void accumulate(Region *region, ValuePair *sum, int sign, Value word) {
    ValuePair step = (sign < 0 ? ir_sub : ir_add)(region, sum->low, word, ir_const(region, 0));
    *sum = (ValuePair){step.low, plus(region, sum->high, sign, step.high)};
}

static Value build_limb(const PieceJoiner *joiner, Number *number, const Limb *limb) {
    Region *into = joiner->into;
    Handover *handover = &number->handover;
    Value lower = plus(into, build_column(joiner, number, limb->lower), 1, handover->spill);
    Value upper = build_column(joiner, number, limb->upper);
    int borrows = 0;
    VEC_EACH (word, limb->words)
        borrows += word->times < 0;
    ValuePair sum = {handover->carry, ir_const(into, (uint64_t)borrows)};
    VEC_EACH (word, limb->words)
        accumulate(into, &sum, word->times, joiner->renamed[word->piece]);
    accumulate(into, &sum, 1, lower);
    accumulate(into, &sum, 1, ir_shift(into, IR_SHL, upper, HALF_BITS));
    *handover = (Handover){sum.high, ir_shift(into, IR_SHR, upper, HALF_BITS),
                           handover->constant - borrows};
    return sum.low;
}

static Value respell_word(void *context, Region *into, const Value *renamed, Value old) {
    PieceJoiner *joiner = context;
    joiner->into = into;
    joiner->renamed = renamed;
    const PiecePlace place = joiner->places[old];
    Number *number = place.number;
    if (!number)
        return renamed[old];
    const Handover *handover = &number->handover;
    if (!number->digits.count)
        number->handover = (Handover){ir_const(into, 0), ir_const(into, 0), 0};
    while (number->digits.count < min_int(place.index + 1, number->limbs.limbs.count)) {
        Value digit = build_limb(joiner, number, &number->limbs.limbs.at[number->digits.count]);
        VEC_PUSH(into->ws, number->digits, digit);
    }
    if (place.index < number->digits.count)
        return number->digits.at[place.index];
    Value constant = ir_const(into, (uint64_t)handover->constant & WORD_MAX);
    return plus(into, plus(into, handover->spill, 1, constant), 1, handover->carry);
}

// So that its total fits a word, with its constant and a spill.
static bool is_light(const Limbs *limbs, const Column *column) {
    int weight = weight_of(limbs, column, 1) + weight_of(limbs, column, -1);
    return (uint64_t)weight + 2 <= LOW_HALF;
}

// Two numbers may share a column, and each regroups its pieces.
static Column *copy_of(const PieceJoiner *joiner, const Column *column) {
    Column *copy = NEW(joiner->region->ws, Column);
    *copy = (Column){column->value, .constant = column->constant};
    VEC_EACH (multiple, column->multiples)
        VEC_PUSH(joiner->region->ws, copy->multiples, *multiple);
    return copy;
}

// Lists the limbs up to this one. Returns false unless each is packed and is in no other number.
static bool list_limbs(const PieceJoiner *joiner, Limbs *limbs, Column *upper, int depth) {
    Value word = joiner->packed[upper->value];
    if (word == NO_VALUE || joiner->places[word].number || depth == MOST_LIMBS ||
        !is_light(limbs, upper) || !is_light(limbs, upper->below))
        return false;
    if (upper->below->below && !list_limbs(joiner, limbs, upper->below->below, depth + 1))
        return false;
    Limb limb = {copy_of(joiner, upper->below), .upper = copy_of(joiner, upper)};
    VEC_PUSH(joiner->region->ws, limbs->limbs, limb);
    return true;
}

static bool take_number(const PieceJoiner *joiner, Column *top) {
    const Region *region = joiner->region;
    Number *number = NEW(region->ws, Number);
    Limbs *limbs = &number->limbs;
    limbs->region = region;
    if (!list_limbs(joiner, limbs, top, 0) || limbs->limbs.count < LEAST_LIMBS)
        return false;
    take_whole_words(limbs);
    share_subtotals(limbs);
    for (int i = 0; i < limbs->limbs.count; i++)
        joiner->places[joiner->packed[limbs->limbs.at[i].upper->value]] = (PiecePlace){number, i};
    if (joiner->carries[top->value] != NO_VALUE)
        joiner->places[joiner->carries[top->value]] = (PiecePlace){number, limbs->limbs.count};
    return true;
}

const Region *join_pieces(const Region *region) {
    int count = region->nodes.count;
    PieceJoiner joiner = {region, find_columns(region), workspace_ints(region->ws, count, NO_VALUE),
                          workspace_ints(region->ws, count, NO_VALUE),
                          .places = NEW_ARRAY(region->ws, PiecePlace, count)};
    for (Value value = 0; value < count; value++) {
        const Column *upper = packed_column(&joiner, ir_node(region, value));
        if (upper)
            joiner.packed[upper->value] = value;
        if (column_carried_by(region, joiner.columns, value))
            joiner.carries[ir_node(region, value)->in[0]] = value;
    }
    bool has_number = false;
    for (Value value = count - 1; value >= 0; value--)
        if (joiner.packed[value] != NO_VALUE)
            has_number |= take_number(&joiner, joiner.columns[value]);
    return has_number ? ir_rebuild(region, respell_word, &joiner) : region;
}
