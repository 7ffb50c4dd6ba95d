// SPDX-License-Identifier: GPL-3.0-or-later
// A plan: x86 operations on single-assignment temporaries, in one order that works. The flags are
// chosen already; registers are not.
#ifndef DUALCARRY_X86_STEPS_H
#define DUALCARRY_X86_STEPS_H

#include "chain/temps.h"
#include "x86/code.h"

enum {
    NO_STEP = NO_MAKER
};

// out[0] = in[0] op in[1], but:
//   MULX   out[0] is the low word, out[1] the high; in[0] is meant for rdx
//   MUL    likewise; either factor may go to rax
//   STORE  in[0] goes to in[1] + number
//   LEA    in[0] + in[1] * number
//   CMOVC  in[1] if CF, else in[0]
// A shift's count, BT's bit and IMUL_BY's factor are `number`.
typedef struct {
    X86Op op;
    Temp out[2], in[2];
    int64_t number;
    Value store;   // its node
    int flag_from; // the step whose flag it reads, or NO_STEP
    Origin origin;
} Step;

typedef struct {
    Workspace *ws;
    const Region *region;
    Temps temps;
    VEC(Step) steps;
    Temp outputs[GPR_COUNT];
    bool leaves_carry;    // CF is live at the end
    bool spills_in_place; // see sched/placement.h

    int carry_from, overflow_from; // the latest steps to write CF and OF
    Origin origin;                 // given to new steps
} Plan;

Plan *plan_new(Workspace *ws, const Region *region);

static inline TempInfo *temp_info(const Plan *plan, Temp temp) {
    return &plan->temps.at[temp];
}

static inline Temp plan_constant(Plan *plan, uint64_t number) {
    return temp_constant(&plan->temps, number);
}

// Appends a step and returns its first result. A second one is the next temporary.
Temp plan_step(Plan *plan, X86Op op, Temp a, Temp b, int64_t number);

// Clears both flags, and returns a zero that is in a register for free.
Temp plan_clear_flags(Plan *plan);

// The flags whose value the step replaces.
unsigned step_clobbers(const Step *step);

enum {
    MOST_STEP_USES = 4
};

// The temporaries that the step needs, with the bases of those that are loaded. Returns how many.
int step_uses(const Plan *plan, const Step *step, Temp uses[MOST_STEP_USES]);

void plan_remove_dead_steps(Plan *plan);

const char *step_text(const Plan *plan, const Step *step);
void plan_print(const Plan *plan, FILE *out);

#endif
