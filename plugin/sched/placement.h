// SPDX-License-Identifier: GPL-3.0-or-later
// Where each temporary is while the allocator walks through a schedule, and the moves, spills and
// reloads that change it. None of them touches a flag, so they may stand inside a chain.
#ifndef DUALCARRY_SCHED_PLACEMENT_H
#define DUALCARRY_SCHED_PLACEMENT_H

#include "x86/steps.h"

// A temporary's live interval, as the places in the schedule that use it.
typedef struct {
    IntVec uses;
    int next; // the first of them that is not past
    Gpr gpr;
    int slot;
    Gpr hint;
    Temp reuser; // the temporary that the hint is for: this one, or a result that overwrites it
} Interval;

typedef struct {
    Workspace *ws;
    const Plan *plan;
    const Target *target;
    Code *code;
    Interval *intervals;
    Temp holder[GPR_COUNT];
    Gpr twin;          // a free register that still holds what rdx does, or NO_GPR
    int place;         // in the schedule; the exit is at the number of steps
    int next_multiply; // the first place after this one with a wide multiply
    GprSet implicit;   // the registers that a wide multiply needs for itself
    GprSet locked;     // needed by the current step
    GprSet touched;
    IntVec free_slots;
    Origin origin;
} Placement;

enum {
    NEVER = INT32_MAX
};

Placement placement_new(Workspace *ws, const Plan *plan, const int *order, const Target *target);
Instruction *emit(Placement *placement, X86Op op, Operand a, Operand b);

// The temporary's first use after the current step, or NEVER.
int later_use(const Placement *placement, Temp temp);

// Whether the step may overwrite the temporary's register without losing anything.
bool is_expendable(const Placement *placement, Temp temp);

static inline bool has_twin(const Placement *placement, Temp temp) {
    return placement->twin != NO_GPR && placement->holder[RDX] == temp;
}

// Empties rdx if the temporary is for the next row. It writes a register, so it comes before a
// step releases its operands.
void make_way(Placement *placement, Temp temp);

// Locks a register for a new value, spilling if it must. `temp` gives hints, and may be NO_TEMP.
Gpr take_register(Placement *placement, Temp temp);

void assign(Placement *placement, Temp temp, Gpr gpr);

// Copies the temporary's value; the register is not recorded as holding it.
void copy_into(Placement *placement, Gpr gpr, Temp temp);

// These lock the registers that they return or address.
Gpr in_register(Placement *placement, Temp temp);
void in_rdx(Placement *placement, Temp temp);
// Puts the temporary in rax for a MUL, and saves what the product would overwrite.
void in_rax(Placement *placement, Temp temp, Temp other);
Operand as_source(Placement *placement, Temp temp, bool allows_immediate);

// Frees what the step uses for the last time, and unlocks those registers.
void release_uses(Placement *placement, const Step *step);

// The same for slots, once the instruction is written: a spill for its result must not take one.
void release_slots(Placement *placement, const Step *step);

// If a copy of the temporary would cost a register dearly, leaves it to the stack instead, so that
// the step can overwrite its register.
bool spill_in_place(Placement *placement, Temp temp, Temp result);

#endif
