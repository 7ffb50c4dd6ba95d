// SPDX-License-Identifier: GPL-3.0-or-later
// Code from text, well formed or not. Operations have their names in x86/ops.def, the destination
// comes first, and `;` ends an instruction:
//
//   mulx r9 r8 [rsi+8]; store slot:0 r8; mov rax [rdi+0] size:4; lea rax [rax-1] rcx*4;
//   adcx rax pool:5; symbol rcx symbol:2; shl rax 3
#ifndef UNIT_ASSEMBLE_H
#define UNIT_ASSEMBLE_H

#include "cases.h"
#include "x86/code.h"

#include <strings.h>

static inline X86Op named_operation(const char *word) {
    static const char *const names[] = {
#define X86_OP(name, mnemonic, work, operands, reads, writes) #name,
#include "x86/ops.def"
#undef X86_OP
    };
    int op = 0;
    while (op < X86_OP_COUNT && strcasecmp(word, names[op]) != 0)
        op++;
    return (X86Op)op;
}

// The number that follows the first of these marks, or 0.
static inline int64_t number_after(const char *word, const char *marks) {
    const char *mark = strpbrk(word, marks);
    return mark ? (int64_t)strtoull(mark + (*mark != '-'), NULL, 0) : 0;
}

static inline Gpr named_register(const char *word) {
    size_t length = strcspn(word, "+-*]");
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (strlen(gpr_name(gpr, 8)) == length && strncmp(word, gpr_name(gpr, 8), length) == 0)
            return (Gpr)gpr;
    return NO_GPR;
}

static inline bool starts_with(const char *word, const char *prefix) {
    return strncmp(word, prefix, strlen(prefix)) == 0;
}

static inline Operand parse_operand(const char *word) {
    if (*word == '[')
        return (Operand){OPERAND_MEMORY, named_register(word + 1), number_after(word, "+-")};
    if (*word == 'r')
        return (Operand){OPERAND_REGISTER, named_register(word), number_after(word, "*")};
    if (starts_with(word, "slot:"))
        return (Operand){OPERAND_SLOT, NO_GPR, number_after(word, ":")};
    if (starts_with(word, "pool:"))
        return (Operand){OPERAND_POOL, NO_GPR, number_after(word, ":")};
    if (starts_with(word, "symbol:"))
        return (Operand){OPERAND_SYMBOL, NO_GPR, number_after(word, ":")};
    return (Operand){OPERAND_IMMEDIATE, NO_GPR, (int64_t)strtoull(word, NULL, 0)};
}

static inline Instruction parse_instruction(char *text) {
    char *rest = NULL;
    Instruction instruction = {.op = named_operation(strtok_r(text, " ", &rest)), .size = 8};
    int operands = 0;
    for (char *word = strtok_r(NULL, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (starts_with(word, "size:"))
            instruction.size = (int)number_after(word, ":");
        else if (operands < MOST_OPERANDS)
            instruction.operand[operands++] = parse_operand(word);
    return instruction;
}

static inline Code *assemble(Workspace *ws, const char *text, int slots) {
    Code *code = NEW(ws, Code);
    code->slots = slots;
    char *copy = memcpy(workspace_alloc(ws, strlen(text) + 1), text, strlen(text) + 1);
    char *rest = NULL;
    for (char *line = strtok_r(copy, ";", &rest); line; line = strtok_r(NULL, ";", &rest))
        VEC_PUSH(ws, code->instructions, parse_instruction(line));
    return code;
}

#endif
