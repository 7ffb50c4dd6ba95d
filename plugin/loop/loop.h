// SPDX-License-Identifier: GPL-3.0-or-later
// A loop: one trip as a region, run a number of times that is known on entry and may be zero.
//
// Each variable is a phi. The body reads variable v as input v and gives its next value as output
// v. A pointer's next value is itself plus a step, and an invariant's is itself.
#ifndef DUALCARRY_LOOP_LOOP_H
#define DUALCARRY_LOOP_LOOP_H

#include "ir/ir.h"

enum {
    MOST_VARIABLES = GPR_COUNT,
    NO_VARIABLE = -1
};

typedef struct {
    const Region *body;
    uint64_t initial_max[MOST_VARIABLES]; // a bound on each variable before the first trip
    uint64_t most_trips;
    unsigned bits; // the variables that are known always to be 0 or 1
} Loop;

// A promise that pointer `stored` minus pointer `loaded` is not in [least, most].
typedef struct {
    int stored, loaded;
    int64_t least, most;
} Gap;

// Where code keeps the variables, and what it takes for granted about them.
typedef struct {
    Gpr home[MOST_VARIABLES];
    VEC(Gap) gaps;
} Setting;

static inline bool loop_has_variable(const Loop *loop, int variable) {
    return loop->body->outputs[variable] != NO_VALUE;
}

// Whether the variable is neither a pointer nor an invariant.
bool loop_carries(const Loop *loop, int variable);

// Whether a trip needs the variable's value. If not, only the last trip's matters.
bool loop_reads(const Loop *loop, int variable);

// What each trip adds to a pointer; 0 for any other variable.
int64_t loop_step(const Loop *loop, int variable);

// An equal loop with a simplified body. It lists the variables that are shown to stay bits, and one
// that stays zero is gone.
Loop loop_simplify(const Loop *loop);

// The value of the variable, given the register that holds it.
Value loop_input(const Loop *loop, Region *region, int variable, Gpr gpr);

// Builds the body on `values` as its inputs, and puts its outputs in their place. Each access gets
// a group of its own.
void append_region(Region *into, const Region *body, Value values[MOST_VARIABLES]);

// So many trips as a simplified region, whose inputs and outputs are the variables' homes.
Region *loop_unroll(Workspace *ws, const Loop *loop, const Setting *setting, int trips);

void loop_print(const Loop *loop, FILE *out);

#endif
