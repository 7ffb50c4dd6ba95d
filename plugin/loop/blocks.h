// SPDX-License-Identifier: GPL-3.0-or-later
// Finished code for a loop: blocks of straight-line code, each of which ends in work on the
// counter. The counter starts as the number of trips, and no branch looks at anything else.
#ifndef DUALCARRY_LOOP_BLOCKS_H
#define DUALCARRY_LOOP_BLOCKS_H

#include "algebra/normal.h"
#include "loop/loop.h"
#include "x86/code.h"

#define COUNTER RCX
#define LOOP_COMMENT "# dualcarry loop" // starts the template

// Unless it jumps, a block goes on to the next.
typedef enum {
    END_PLAIN,
    END_SHIFT, // shr by `number`; the flags become undefined
    END_TEST,  // test with the mask `number`, and jump on zero; clears CF and OF
    END_DEC,   // dec, and jump unless zero; keeps CF and clears OF
    END_JRCXZ, // lea -1, and jrcxz over a jmp; keeps CF and OF
} Ending;

typedef enum {
    HOLDS_ANYTHING,
    HOLDS_ZERO,
    HOLDS_CARRY, // the flag is still to be added to the variable's home
    HOLDS_BIT,   // the flag is the variable, whose home means nothing
} Holding;

typedef struct {
    Holding holds;
    int variable;
    bool is_inverted; // read 1 - flag for the flag
} FlagUse;

// The source's variables are their homes plus what the flags hold for them.
typedef struct {
    FlagUse cf, of;
} Invariant;

// `entry`, `trips` and `cuts` are hints for the proof.
typedef struct {
    Invariant entry;
    Code code;
    Cuts cuts; // of its trips unrolled
    int trips; // of the source, that the code does
    Ending ending;
    uint64_t number;
    int target; // a block, or the count of blocks for the exit
} Block;

typedef struct {
    Setting setting;
    VEC(Block) blocks;
} LoopCode;

static inline bool block_jumps(const Block *block) {
    return block->ending != END_PLAIN && block->ending != END_SHIFT;
}

// The one that does the most trips.
const Block *loop_main_block(const LoopCode *code);

// The counter is among both.
GprSet loop_code_written(const LoopCode *code);
GprSet loop_code_mentioned(const LoopCode *code);

// The registers that the instructions need by name. Any distinct ones can stand in for the others.
GprSet loop_code_fixed(const LoopCode *code);

// The text of a GCC asm whose operand number operands[gpr] stands for each register.
const char *loop_code_template(Workspace *ws, const LoopCode *code, bool intel, bool aligns,
                               const int operands[GPR_COUNT]);

// For a reader: with each block's trips and invariant.
void loop_code_print(Workspace *ws, const LoopCode *code, FILE *out);

#endif
