// SPDX-License-Identifier: GPL-3.0-or-later
// What the files of lowering share. Its functions take and return the plan's temporaries.
#ifndef DUALCARRY_X86_LOWERING_H
#define DUALCARRY_X86_LOWERING_H

#include "chain/chains.h"
#include "x86/steps.h"

// The other forms in which a word's low bit is at hand.
typedef struct {
    int in_carry; // a step whose CF it is, or NO_STEP
    Temp mask;    // all ones if it is set, or NO_TEMP
} LowBit;

typedef struct {
    Chains *chains;
    Plan *plan;
    Temp *lowered;        // by temporary of the chains, or NO_TEMP
    VEC(LowBit) low_bits; // by temporary of the plan
} Lowering;

static inline bool lowering_chooses(Lowering *lowering, Choice choice) {
    return is_chosen(&lowering->chains->oracle, choice);
}

// lower-bits.c
Temp lowered(Lowering *lowering, Temp of_chains);
void define_lowered(Lowering *lowering, Temp of_chains, Temp of_plan);
void bit_to_carry(Lowering *lowering, Temp word);
Temp carry_as_bit(Lowering *lowering, Temp zero);
Temp carry_as_mask(Lowering *lowering);
Temp lower_and(Lowering *lowering, Temp a, Temp b);
Temp lower_select(Lowering *lowering, Temp condition, Temp odd, Temp even);

// lower-passes.c
void lower_pass(Lowering *lowering, const Pass *pass);

#endif
