// SPDX-License-Identifier: GPL-3.0-or-later
// The chain IR, between sums and instructions. Its links stand in one order that works.
//
// No flag lives from one link to the next: a carry that leaves a pass is a word like any other. So
// links may change places as their temporaries and the stores allow, and each target lowers them in
// its own way.
#ifndef DUALCARRY_CHAIN_CHAINS_H
#define DUALCARRY_CHAIN_CHAINS_H

#include "chain/choices.h"
#include "chain/temps.h"
#include "ir/origin.h"

// Two carry flags take three words a column.
enum {
    COLUMN_CAPACITY = 3
};

// A subtraction's column is words[0] - words[1], and either may be NO_TEMP for zero.
typedef struct {
    Temp words[COLUMN_CAPACITY];
    int count;
    Temp digit;       // NO_TEMP if the column is left as it is
    int most_carries; // into the next column
} PassColumn;

// One run of carries or borrows, from the low column to the high.
typedef struct {
    bool subtracts;
    int first, count;
    PassColumn *columns;      // the first is column `first` of its sum
    Temp carry_in, carry_out; // bits, or NO_TEMP; a carry out that has no name is dropped
} Pass;

typedef enum {
    LINK_PASS,
    LINK_PRODUCT,   // out[0] and out[1] are the low and high words of in[0] * in[1]
    LINK_OPERATION, // out[0] is the IR's `op` on `in` and `number`
    LINK_COPY,      // of a loaded word, which a later store cannot change
    LINK_STORE,     // in[0] goes to in[1] + `number`
} LinkKind;

typedef struct {
    LinkKind kind;
    IrOp op;
    Temp in[3], out[2]; // the rest are NO_TEMP
    int64_t number;
    Value store; // its node
    Pass pass;
    int shape;
    bool starts_operation; // it is the first link of a sum of several limbs
    Origin origin;
} Link;

typedef struct {
    Workspace *ws;
    const Region *region;
    Temps temps;
    VEC(Link) links;
    Temp outputs[GPR_COUNT];
    Oracle oracle;

    // These serve only while links are added.
    IntVec copies; // by temporary: stands for a loaded word once a store may have overwritten it
    IntVec
        arrival; // by temporary: the cycle in which it could be there, on a core that lacks nothing
    Origin origin;
    bool starts_operation;
} Chains;

Chains *chains_new(Workspace *ws, const Region *region, Choices choices);

static inline TempInfo *chain_temp(const Chains *chains, Temp temp) {
    return &chains->temps.at[temp];
}

static inline Temp chain_constant(Chains *chains, uint64_t number) {
    return temp_constant(&chains->temps, number);
}

// To the low word of a product, for the times of arrival.
enum {
    MULTIPLY_CYCLES = 3
};

int chain_arrival(const Chains *chains, Temp temp);

// These append a link. A product returns its low word, and the high one is the next temporary.
Temp chain_operation(Chains *chains, IrOp op, const Temp in[3], int64_t number);
Temp chain_product(Chains *chains, Temp a, Temp b);
void chain_store(Chains *chains, Temp stored, Temp base, Value store);
void chain_pass(Chains *chains, Pass pass);

// A result for the pass that will be appended next.
Temp chain_digit(Chains *chains, uint64_t max);

// A temporary that no store can change.
Temp chain_held(Chains *chains, Temp temp);

// What the link reads, with the bases of loaded words. The list is emptied first.
void link_uses(const Chains *chains, const Link *link, IntVec *uses);

// Keeps the links that `order` names, in that order.
void chains_reorder(Chains *chains, const IntVec *order);
void chains_remove_dead_links(Chains *chains);

void chains_print(const Chains *chains, FILE *out);

#endif
