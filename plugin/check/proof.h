// SPDX-License-Identifier: GPL-3.0-or-later
// One proof in progress. The code's values are appended to a copy of the source, so that both
// sides share their inputs and loads, and what must hold becomes claims that two values are equal.
#ifndef DUALCARRY_CHECK_PROOF_H
#define DUALCARRY_CHECK_PROOF_H

#include "algebra/normal.h"
#include "x86/code.h"

enum {
    AT_EXIT = -1
};

typedef struct {
    Value actual, expected;
    int instruction;     // or AT_EXIT
    const char *subject; // such as "the stored value"
} Claim;

typedef struct {
    Workspace *ws; // ends with the proof
    const Region *source;
    const Code *code;
    Region *region; // begins with the source's values, under the same numbers
    Normal *normal;
    int instruction; // the one being executed, or AT_EXIT
    VEC(Claim) claims;
    IntVec assumed_zero; // values: the claims say nothing of inputs that make one of them nonzero
} Proof;

Proof *proof_new(Workspace *ws, const Region *source, Cuts cuts, const Code *code);

// Refuses the current instruction. The fault is a phrase such as "reads OF, which is undefined".
__attribute__((noreturn)) void proof_complain(const Proof *proof, const char *fault);

// One pointer for two values only if they are equal for all inputs.
const Form *proof_identity(Proof *proof, Value value);

void proof_claim(Proof *proof, Value actual, Value expected, const char *subject);

// Refuses unless every claim is proved, and also holds on sample inputs.
void proof_settle(Proof *proof);

#endif
