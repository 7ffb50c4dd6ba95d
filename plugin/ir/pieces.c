// SPDX-License-Identifier: GPL-3.0-or-later
// A chain of columns computes the digits, in base 2^32, of one integer: the total of all their
// multiples and constants, each at its weight. Any other way to add those gives the same digits.
//
// Two columns make a word. A piece of the lower and a piece of the upper are added as one word if
// they are its halves, or as a double shift if enough columns want the same. The other pieces of a
// column are first added to each other, which needs no carry.
#include "ir/pieces.h"

#include "ir/columns.h"

#include <stdlib.h>

enum {
    LEAST_WORDS = 2,
    MOST_LONE_PIECES = 2 // of an upper column, that are moved up one by one
};

// low + 2^32 * high, times a small number.
typedef struct {
    Value low, high;
    int times;
} Pair;

typedef struct {
    Column *lower, *upper; // their multiples are those that are in no pair
    VEC(Pair) pairs;
    Value digit; // in the new region, once it is built
} Limb;

// What one limb hands to the next, in the new region.
typedef struct {
    Value carry, spill; // the second is what an upper column holds beyond half a word
    int spill_sign;
    SignedWide constant;
} Handover;

typedef struct {
    VEC(Limb) limbs;
    int built;
    Handover handover;
} Number;

// A word of a number. The one past its last limb is what remains above, as a signed word.
typedef struct {
    Number *number;
    int index;
} Place;

typedef struct {
    const Region *region;
    Column **columns;
    Value *packed; // by value of an upper column: the word that it goes into, or NO_VALUE
    Place *places; // by value
    Region *into;
    const Value *renamed;
} Joiner;

// The upper column, if the value is the low half of one column joined with that of the next.
static Column *packed_column(const Joiner *joiner, const Node *node) {
    const Region *region = joiner->region;
    bool joins = node->op == IR_OR || node->op == IR_XOR ||
                 (node->op == IR_ADD && ir_is_const(region, node->in[2], 0));
    for (int side = 0; side < 2 && joins; side++) {
        const Node *shift = ir_node(region, node->in[side]);
        Column *upper =
            shift->op == IR_SHL && shift->imm == HALF_BITS ? joiner->columns[shift->in[0]] : NULL;
        if (upper && upper->below &&
            upper->below->value == word_of_low_half(region, node->in[!side]))
            return upper;
    }
    return NULL;
}

static Multiple *multiple_of(const Column *column, Value piece) {
    VEC_EACH (multiple, column->multiples)
        if (multiple->piece == piece)
            return multiple;
    return NULL;
}

// How many times the limb holds both pieces, with its sign.
static int times_in(const Limb *limb, Pair pair) {
    const Multiple *low = multiple_of(limb->lower, pair.low);
    const Multiple *high = multiple_of(limb->upper, pair.high);
    if (!low || !high || low->times * high->times <= 0)
        return 0;
    return abs(low->times) < abs(high->times) ? low->times : high->times;
}

static bool is_whole_word(const Region *region, Pair pair) {
    Value word = word_of_low_half(region, pair.low);
    return word != NO_VALUE && word == word_of_high_half(region, pair.high);
}

// The additions that the pair saves, less the double shift that it may need.
static int gain_of(const Region *region, const Number *number, Pair pair) {
    bool is_whole = is_whole_word(region, pair);
    if (!is_whole && (word_of_high_half(region, pair.low) == NO_VALUE ||
                      word_of_low_half(region, pair.high) == NO_VALUE))
        return 0;
    int gain = is_whole ? 0 : -1;
    VEC_EACH (limb, number->limbs)
        gain += abs(times_in(limb, pair));
    return gain;
}

// Returns false if no pair gains.
static bool take_best_pair(const Region *region, Number *number) {
    Pair best = {0};
    int best_gain = 0;
    VEC_EACH (limb, number->limbs)
        VEC_EACH (low, limb->lower->multiples)
            VEC_EACH (high, limb->upper->multiples) {
                Pair pair = {low->piece, high->piece, 0};
                int gain = low->times * high->times > 0 ? gain_of(region, number, pair) : 0;
                if (gain > best_gain) {
                    best = pair;
                    best_gain = gain;
                }
            }
    VEC_EACH (limb, number->limbs) {
        best.times = best_gain ? times_in(limb, best) : 0;
        if (!best.times)
            continue;
        multiple_of(limb->lower, best.low)->times -= best.times;
        multiple_of(limb->upper, best.high)->times -= best.times;
        VEC_PUSH(region->ws, limb->pairs, best);
    }
    return best_gain > 0;
}

static int pieces_in(const Column *column) {
    int count = 0;
    VEC_EACH (multiple, column->multiples)
        count += abs(multiple->times);
    return count;
}

// A column in the new region: two words, of which the high one never goes below zero.
typedef struct {
    Region *region;
    Value low;
    IntVec carries, borrows;
} Accumulator;

static void accumulate(Accumulator *sum, Value word, int times) {
    Region *region = sum->region;
    for (int i = 0; i < abs(times); i++) {
        ValuePair step = (times < 0 ? ir_sub : ir_add)(region, sum->low, word, ir_const(region, 0));
        IntVec *bits = times < 0 ? &sum->borrows : &sum->carries;
        sum->low = step.low;
        VEC_PUSH(region->ws, *bits, step.high);
    }
}

static Value plus(Region *region, Value a, int sign, Value b) {
    return (sign < 0 ? ir_sub : ir_add)(region, a, b, ir_const(region, 0)).low;
}

// The high word, raised by the number of borrows.
static Value raised_carry(const Accumulator *sum) {
    Value carry = ir_const(sum->region, (uint64_t)sum->borrows.count);
    VEC_EACH (bit, sum->borrows)
        carry = plus(sum->region, carry, -1, *bit);
    VEC_EACH (bit, sum->carries)
        carry = plus(sum->region, carry, 1, *bit);
    return carry;
}

// A column's pieces, which are sign * word - bias.
typedef struct {
    Value word;
    int sign;
    uint64_t bias;
} Remainder;

static Remainder add_pieces(const Joiner *joiner, const Column *column) {
    Remainder remainder = {.sign = -1};
    VEC_EACH (multiple, column->multiples)
        remainder.sign = multiple->times > 0 ? 1 : remainder.sign;
    VEC_EACH (multiple, column->multiples)
        remainder.bias += (uint64_t)max_int(0, -remainder.sign * multiple->times) * LOW_HALF;
    remainder.word = ir_const(joiner->into, remainder.bias);
    for (int sign = 1; sign >= -1; sign -= 2)
        VEC_EACH (multiple, column->multiples)
            for (int i = 0; i < sign * remainder.sign * multiple->times; i++)
                remainder.word =
                    plus(joiner->into, remainder.word, sign, joiner->renamed[multiple->piece]);
    return remainder;
}

static Value word_of_pair(const Joiner *joiner, Pair pair) {
    const Value *renamed = joiner->renamed;
    Value low = renamed[ir_node(joiner->region, pair.low)->in[0]];
    Value high = renamed[ir_node(joiner->region, pair.high)->in[0]];
    return is_whole_word(joiner->region, pair) ? low : ir_shrd(joiner->into, low, high, HALF_BITS);
}

static Value moved_up(const Joiner *joiner, Value piece) {
    Value word = word_of_high_half(joiner->region, piece);
    return word == NO_VALUE ? ir_shift(joiner->into, IR_SHL, joiner->renamed[piece], HALF_BITS)
                            : ir_bitwise(joiner->into, IR_AND, joiner->renamed[word],
                                         ir_const(joiner->into, HIGH_HALF));
}

static void build_limb(const Joiner *joiner, Limb *limb, Handover *handover) {
    const SignedWide half = (SignedWide)1 << HALF_BITS;
    Region *into = joiner->into;
    SignedWide constant = handover->constant + limb->lower->constant + limb->upper->constant * half;
    Accumulator sum = {into, .low = handover->carry};
    VEC_EACH (pair, limb->pairs)
        accumulate(&sum, word_of_pair(joiner, *pair), pair->times);
    Remainder lower = add_pieces(joiner, limb->lower);
    accumulate(&sum, lower.word, pieces_in(limb->lower) ? lower.sign : 0);
    constant -= lower.bias;
    if (handover->spill != NO_VALUE)
        accumulate(&sum, handover->spill, handover->spill_sign);
    handover->spill = NO_VALUE;
    if (pieces_in(limb->upper) <= MOST_LONE_PIECES) {
        VEC_EACH (multiple, limb->upper->multiples)
            accumulate(&sum, moved_up(joiner, multiple->piece), multiple->times);
    } else {
        Remainder upper = add_pieces(joiner, limb->upper);
        accumulate(&sum, ir_shift(into, IR_SHL, upper.word, HALF_BITS), upper.sign);
        constant -= upper.bias * half;
        handover->spill = ir_shift(into, IR_SHR, upper.word, HALF_BITS);
        handover->spill_sign = upper.sign;
    }
    accumulate(&sum, ir_const(into, (uint64_t)constant & WORD_MAX), 1);
    limb->digit = sum.low;
    handover->carry = raised_carry(&sum);
    handover->constant = (constant >> WORD_BITS) - sum.borrows.count;
}

static Value respell_word(void *context, Region *into, const Value *renamed, Value old) {
    Joiner *joiner = context;
    joiner->into = into;
    joiner->renamed = renamed;
    const Place place = joiner->places[old];
    Number *number = place.number;
    if (!number)
        return renamed[old];
    Handover *handover = &number->handover;
    if (!number->built)
        *handover = (Handover){ir_const(into, 0), .spill = NO_VALUE};
    while (number->built < min_int(place.index + 1, number->limbs.count))
        build_limb(joiner, &number->limbs.at[number->built++], handover);
    if (place.index < number->limbs.count)
        return number->limbs.at[place.index].digit;
    Value top = handover->carry;
    if (handover->spill != NO_VALUE)
        top = plus(into, top, handover->spill_sign, handover->spill);
    return plus(into, top, 1, ir_const(into, (uint64_t)handover->constant & WORD_MAX));
}

// Lists the limbs up to this one. Returns false unless each is packed, belongs to no other number,
// and has so few pieces that their sums fit a word.
static bool list_limbs(const Joiner *joiner, Number *number, Column *upper) {
    Value word = joiner->packed[upper->value];
    if (word == NO_VALUE || joiner->places[word].number ||
        (uint64_t)(pieces_in(upper) + pieces_in(upper->below)) > LOW_HALF / 2 ||
        (upper->below->below && !list_limbs(joiner, number, upper->below->below)))
        return false;
    VEC_PUSH(joiner->region->ws, number->limbs, (Limb){upper->below, .upper = upper});
    return true;
}

static bool take_number(const Joiner *joiner, Column *top) {
    const Region *region = joiner->region;
    Number *number = NEW(region->ws, Number);
    if (!list_limbs(joiner, number, top) || number->limbs.count < LEAST_WORDS)
        return false;
    while (take_best_pair(region, number)) {
    }
    for (int i = 0; i < number->limbs.count; i++)
        joiner->places[joiner->packed[number->limbs.at[i].upper->value]] = (Place){number, i};
    for (Value value = top->value; value < region->nodes.count; value++)
        if (column_carried_by(region, joiner->columns, value) == top)
            joiner->places[value] = (Place){number, number->limbs.count};
    return true;
}

const Region *join_pieces(const Region *region) {
    int count = region->nodes.count;
    Joiner joiner = {region, find_columns(region), workspace_ints(region->ws, count, NO_VALUE),
                     .places = NEW_ARRAY(region->ws, Place, count)};
    for (Value value = 0; value < count; value++) {
        const Column *upper = packed_column(&joiner, ir_node(region, value));
        if (upper)
            joiner.packed[upper->value] = value;
    }
    bool has_number = false;
    for (Value value = count - 1; value >= 0; value--)
        if (joiner.packed[value] != NO_VALUE)
            has_number |= take_number(&joiner, joiner.columns[value]);
    return has_number ? ir_rebuild(region, respell_word, &joiner) : region;
}
