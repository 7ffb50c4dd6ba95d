// SPDX-License-Identifier: GPL-3.0-or-later
// Finished machine code: what the allocator makes, the validator proves and GCC receives.
#ifndef DUALCARRY_X86_CODE_H
#define DUALCARRY_X86_CODE_H

#include "cost/cost.h"
#include "ir/origin.h"

typedef enum {
#define X86_OP(name, mnemonic, work, operands, reads, writes) X86_##name,
#include "x86/ops.def"
#undef X86_OP
    X86_OP_COUNT
} X86Op;

typedef struct {
    const char *mnemonic;
    Work work;
    const char *operands;
    unsigned flags_read, flags_written;
} X86OpInfo;

extern const X86OpInfo x86_ops[X86_OP_COUNT];

typedef enum {
    OPERAND_NONE,
    OPERAND_REGISTER,  // `gpr`
    OPERAND_IMMEDIATE, // `number`
    OPERAND_MEMORY,    // the program's memory at `gpr` + `number`
    OPERAND_SLOT,      // the private stack word `number`
    OPERAND_POOL,      // a read-only word that holds `number`
    OPERAND_SYMBOL,    // the address that the IR calls symbol `number`
} OperandKind;

typedef struct {
    OperandKind kind;
    Gpr gpr;
    int64_t number;
} Operand;

enum {
    MOST_OPERANDS = 3
};

typedef struct {
    X86Op op;
    Operand operand[MOST_OPERANDS];
    int size; // in bytes: 8, or less for a MOV or STORE of the program's memory
    Origin origin;
} Instruction;

typedef struct {
    VEC(Instruction) instructions;
    int slots; // stack words, numbered from 0; they hold nothing on entry
} Code;

// Each has less than the one before.
typedef enum {
    SETS_ADX, // and BMI2
    SETS_BMI2,
    SETS_BASELINE
} InstructionSets;

// What code may use in the place where it will stand. The flags are dead at both ends.
typedef struct {
    GprSet usable; // may be written; afterwards they matter only if the region names an output
    GprSet costly; // usable at the price of a push and a pop
    int most_slots;
    bool has_pool;
    CpuId cpu;
    InstructionSets sets;
} Target;

static inline Operand register_operand(Gpr gpr) {
    return (Operand){OPERAND_REGISTER, gpr, 0};
}

static inline Operand number_operand(OperandKind kind, int64_t number) {
    return (Operand){kind, NO_GPR, number};
}

static inline bool operand_is_memory(const Operand *operand) {
    return operand->kind == OPERAND_MEMORY || operand->kind == OPERAND_SLOT ||
           operand->kind == OPERAND_POOL;
}

static inline bool fits_immediate(uint64_t number) {
    return (int64_t)number >= INT32_MIN && (int64_t)number <= INT32_MAX;
}

static inline bool sets_have(InstructionSets sets, X86Op op) {
    return op == X86_MULX ? sets <= SETS_BMI2
                          : (op != X86_ADCX && op != X86_ADOX) || sets == SETS_ADX;
}

Effect instruction_effect(const Instruction *instruction);
GprSet code_written_registers(const Code *code);
int code_length(const Code *code, const Target *target); // with its pushes and pops
Cost code_cost(Workspace *ws, const Code *code, const Target *target);
Cost code_estimate(Workspace *ws, const Code *code, const Target *target);
Timeline code_timeline(Workspace *ws, const Code *code, const Target *target);

#endif
