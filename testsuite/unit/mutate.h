// SPDX-License-Identifier: GPL-3.0-or-later
// Damages code in one instruction, to see that the validator accepts no mutant that misbehaves.
#ifndef UNIT_MUTATE_H
#define UNIT_MUTATE_H

#include "check/validate.h"
#include "interpret.h"
#include "x86/print.h"

static inline void change_operation(Instruction *instruction) {
    const char *roles = x86_ops[instruction->op].operands;
    X86Op op;
    do
        op = (X86Op)random_below(X86_OP_COUNT);
    while (strlen(x86_ops[op].operands) != strlen(roles));
    instruction->op = op;
}

static inline void change_operand(Instruction *instruction) {
    static const int steps[] = {1, -1, 8, -8};
    int count = (int)strlen(x86_ops[instruction->op].operands);
    Operand *operand = &instruction->operand[random_below(count)];
    if (operand->kind == OPERAND_REGISTER || (operand->kind == OPERAND_MEMORY && one_in(2)))
        operand->gpr = (Gpr)random_below(GPR_COUNT);
    else
        operand->number = (int64_t)((uint64_t)operand->number + (uint64_t)ANY_OF(steps));
}

// Deletes, moves or changes the instruction.
static inline Code *mutant_of(Workspace *ws, const Code *code, int victim) {
    Code *mutant = NEW(ws, Code);
    mutant->slots = code->slots;
    Instruction changed = code->instructions.at[victim];
    int place = victim;
    int kind = random_below(6);
    if (kind == 0)
        place = -1;
    else if (kind == 1)
        place = one_in(2) ? victim + 2 : random_below(code->instructions.count);
    else if (kind <= 3)
        change_operation(&changed);
    else
        change_operand(&changed);
    for (int i = 0; i < code->instructions.count; i++) {
        if (i == place)
            VEC_PUSH(ws, mutant->instructions, changed);
        if (i != victim)
            VEC_PUSH(ws, mutant->instructions, code->instructions.at[i]);
    }
    return mutant;
}

static inline void print_code(Workspace *ws, const Code *code) {
    VEC_EACH (instruction, code->instructions)
        printf("    %s\n", instruction_text(ws, instruction));
}

typedef struct {
    int accepted, refused;
} MutantCounts;

// Refuses if a mutant is accepted and misbehaves, or if only the samples stopped one.
static inline void try_mutants(const Region *region, Cuts cuts, const Target *target,
                               const Code *code, int mutants, MutantCounts *counts) {
    for (int i = 0; i < mutants && code->instructions.count; i++) {
        const Code *mutant = mutant_of(region->ws, code, random_below(code->instructions.count));
        const char *complaint = validate(region, cuts, target, mutant);
        counts->accepted += !complaint;
        counts->refused += complaint != NULL;
        if (complaint ? strstr(complaint, "yet the algebra proves it") != NULL
                      : !code_agrees(region, target, mutant, 40)) {
            print_code(region->ws, mutant);
            refuse(region->ws, "%s", complaint ? complaint : "a wrong mutant is accepted");
        }
    }
}

#endif
