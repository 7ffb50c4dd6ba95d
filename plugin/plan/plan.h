// SPDX-License-Identifier: GPL-3.0-or-later
// A plan: x86 operations on single-assignment temporaries, in one order that works. The flags are
// chosen already; registers are not.
#ifndef DUALCARRY_PLAN_PLAN_H
#define DUALCARRY_PLAN_PLAN_H

#include "ir/ir.h"
#include "x86/code.h"

// Where experts would differ.
typedef enum {
    CHOICE_PRODUCTS_FIRST = 1 << 0,   // reduce after the whole product, not row by row
    CHOICE_COMPLEMENT = 1 << 1,       // multiply by a run of ones as by a difference
    CHOICE_SHIFTS = 1 << 2,           // shifts and LEA for sparse factors
    CHOICE_BANDS = 1 << 3,            // cut rows that outgrow the registers
    CHOICE_WIDE_BANDS = 1 << 4,       // and leave them no spare register
    CHOICE_SHORT_CARRIES = 1 << 5,    // see peephole.h
    CHOICE_BENT_ROWS = 1 << 6,        // a square's row goes on with the next factor
    CHOICE_OTHER_SIDE = 1 << 7,       // of two equally long rows, take the second
    CHOICE_WORDS_FIRST = 1 << 8,      // start a sum from its plain words, not from its products
    CHOICE_SPLIT_SHRD = 1 << 9,       // two shifts and an addition for a double shift
    CHOICE_LATE_LAST = 1 << 10,       // a column takes its summands as they become ready
    CHOICE_ONE_MORE_COLUMN = 1 << 11, // these three add up: see columns.c
    CHOICE_TWO_MORE_COLUMNS = 1 << 12,
    CHOICE_YET_MORE_COLUMNS = 1 << 13,
    CHOICE_CLEARED_ROWS = 1 << 14,    // start a row's one chain with XOR and ADC, not with ADD
    CHOICE_CLEARED_SUMS = 1 << 15,    // and every other long chain too
    CHOICE_CLEARED_BORROWS = 1 << 16, // start a subtraction with XOR and SBB
} Choice;

enum {
    CHOICE_COUNT = 17,
    // The others change nothing that a proof rests on.
    CHOICES_OF_ALGEBRA = (CHOICE_SPLIT_SHRD << 1) - 1
};

typedef int Temp;
enum {
    NO_TEMP = -1,
    NO_STEP = -1
};

typedef enum {
    TEMP_COMPUTED,
    TEMP_INPUT,    // arrives in the register `number`
    TEMP_CONSTANT, // `number`
    TEMP_SYMBOL,   // the address of symbol `number`
    TEMP_LOADED,   // stays at `base` + `number`, and each use may read it from there
} TempKind;

typedef struct {
    TempKind kind;
    uint64_t number;
    Temp base;
    Value load; // of a loaded word: its node
    int size;   // of a loaded word; only a MOV reads a narrow one
    Temp copy;  // of a loaded word: stands for it once a store may have overwritten it

    uint64_t max;
    bool is_bit;  // 0 or 1, whatever `max` allows for
    int ready;    // the cycle in which it could be there, on a core that lacks nothing
    int step;     // that defines it, or NO_STEP
    int in_carry; // a step whose CF is its low bit, or NO_STEP
    Value source; // what it stands for in the region, for the listing
} TempInfo;

// out[0] = in[0] op in[1], but:
//   MULX   out[0] is the low word, out[1] the high; in[0] is meant for rdx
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
    VEC(TempInfo) temps;
    VEC(Step) steps;
    Temp outputs[GPR_COUNT];

    int registers; // that the code may use
    unsigned choices;
    unsigned consulted; // the choices that could have made a difference

    Table constants;
    int carry_from, overflow_from; // the latest steps to write CF and OF
    Origin origin;                 // given to new steps
} Plan;

Plan *plan_new(Workspace *ws, const Region *region);

static inline TempInfo *temp_info(const Plan *plan, Temp temp) {
    return &plan->temps.at[temp];
}

static inline bool temp_is_number(const Plan *plan, Temp temp, uint64_t number) {
    return temp_info(plan, temp)->kind == TEMP_CONSTANT && temp_info(plan, temp)->number == number;
}

static inline bool is_chosen(Plan *plan, Choice choice) {
    plan->consulted |= choice;
    return plan->choices & choice;
}

Temp plan_temp(Plan *plan, TempKind kind, uint64_t number);
Temp plan_constant(Plan *plan, uint64_t number);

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
