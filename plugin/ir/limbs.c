// SPDX-License-Identifier: GPL-3.0-or-later
#include "ir/limbs.h"

#include <stdlib.h>

// A chain also lengthens the critical path, which additions of pieces mostly do not.
enum {
    LEAST_GAIN_OF_A_CHAIN = 3
};

static Multiple *multiple_of(const Column *column, Value piece) {
    VEC_EACH (multiple, column->multiples)
        if (multiple->piece == piece)
            return multiple;
    return NULL;
}

static Column *column_at(const Limbs *limbs, int index) {
    const Limb *limb = &limbs->limbs.at[index / 2];
    return index % 2 ? limb->upper : limb->lower;
}

static int uses_of_piece(const Limbs *limbs, Value piece) {
    int uses = 0;
    for (int i = 0; i < 2 * limbs->limbs.count; i++) {
        const Multiple *multiple = multiple_of(column_at(limbs, i), piece);
        uses += multiple ? abs(multiple->times) : 0;
    }
    return uses;
}

typedef struct {
    Multiple *low, *high; // NULL if there are none
    int gain;             // in instructions, from adding their word instead
} Halves;

// The best word of which the limb holds both halves in their places, with that sign. It spares two
// additions, and the splitting too if nothing else needs its halves.
static Halves find_halves(const Limbs *limbs, const Limb *limb, int sign) {
    Halves best = {NULL, NULL, 0};
    VEC_EACH (low, limb->lower->multiples) {
        Value word = word_of_low_half(limbs->region, low->piece);
        VEC_EACH (high, limb->upper->multiples) {
            if (word == NO_VALUE || word != word_of_high_half(limbs->region, high->piece) ||
                sign * low->times <= 0 || sign * high->times <= 0)
                continue;
            int gain = 2 + (uses_of_piece(limbs, low->piece) == 1) +
                       (uses_of_piece(limbs, high->piece) == 1);
            if (gain > best.gain)
                best = (Halves){low, high, gain};
        }
    }
    return best;
}

// A chain costs an addition for each limb from its first word up, and one on top.
static bool take_chain(Limbs *limbs, int sign) {
    const Region *region = limbs->region;
    int first = limbs->limbs.count;
    int best_gain = LEAST_GAIN_OF_A_CHAIN - 1;
    for (int i = limbs->limbs.count - 1, gain = -1; i >= 0; i--) {
        gain += find_halves(limbs, &limbs->limbs.at[i], sign).gain - 1;
        if (gain > best_gain) {
            first = i;
            best_gain = gain;
        }
    }
    for (int i = first; i < limbs->limbs.count; i++) {
        Limb *limb = &limbs->limbs.at[i];
        Halves halves = find_halves(limbs, limb, sign);
        if (!halves.low)
            continue;
        halves.low->times -= sign;
        halves.high->times -= sign;
        VEC_PUSH(region->ws, limb->words,
                 (Multiple){word_of_low_half(region, halves.low->piece), sign});
    }
    return first < limbs->limbs.count;
}

void take_whole_words(Limbs *limbs) {
    while (take_chain(limbs, 1) || take_chain(limbs, -1)) {
    }
}

const Subtotal *subtotal_of(const Limbs *limbs, Value piece) {
    int index = piece - limbs->region->nodes.count;
    return index < 0 ? NULL : &limbs->subtotals.at[index];
}

static int weight_of_piece(const Limbs *limbs, Value piece) {
    const Subtotal *subtotal = subtotal_of(limbs, piece);
    return subtotal ? subtotal->weight : 1;
}

int weight_of(const Limbs *limbs, const Column *column, int sign) {
    int weight = 0;
    VEC_EACH (multiple, column->multiples)
        weight += max_int(0, sign * multiple->times) * weight_of_piece(limbs, multiple->piece);
    return weight;
}

// How many times the column holds both pieces, with its sign.
static int times_in(const Column *column, Subtotal subtotal) {
    const Multiple *first = multiple_of(column, subtotal.first);
    const Multiple *second = multiple_of(column, subtotal.second);
    if (!first || !second || first->times * second->times <= 0)
        return 0;
    return abs(first->times) < abs(second->times) ? first->times : second->times;
}

static int uses_of(const Limbs *limbs, Subtotal subtotal) {
    int uses = 0;
    for (int i = 0; i < 2 * limbs->limbs.count; i++)
        uses += abs(times_in(column_at(limbs, i), subtotal));
    return uses;
}

// Its weight is zero if none would be used twice.
static Subtotal commonest_subtotal(const Limbs *limbs) {
    Subtotal best = {0};
    int most_uses = 1;
    for (int i = 0; i < 2 * limbs->limbs.count; i++) {
        const Column *column = column_at(limbs, i);
        VEC_EACH (second, column->multiples)
            for (const Multiple *first = column->multiples.at; first < second; first++) {
                Subtotal subtotal = {first->piece, second->piece,
                                     weight_of_piece(limbs, first->piece) +
                                         weight_of_piece(limbs, second->piece)};
                int uses = first->times * second->times > 0 ? uses_of(limbs, subtotal) : 0;
                if (uses > most_uses) {
                    best = subtotal;
                    most_uses = uses;
                }
            }
    }
    return best;
}

void share_subtotals(Limbs *limbs) {
    Workspace *ws = limbs->region->ws;
    for (Subtotal best; (best = commonest_subtotal(limbs)).weight;) {
        Value piece = limbs->region->nodes.count + VEC_PUSH(ws, limbs->subtotals, best);
        for (int i = 0; i < 2 * limbs->limbs.count; i++) {
            Column *column = column_at(limbs, i);
            int times = times_in(column, best);
            if (!times)
                continue;
            multiple_of(column, best.first)->times -= times;
            multiple_of(column, best.second)->times -= times;
            VEC_PUSH(ws, column->multiples, (Multiple){piece, times});
        }
    }
}
