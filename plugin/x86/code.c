// SPDX-License-Identifier: GPL-3.0-or-later
#include "x86/code.h"

const X86OpInfo x86_ops[X86_OP_COUNT] = {
#define X86_OP(name, mnemonic, work, operands, reads, writes) \
    {mnemonic, work, operands, reads, writes},
#include "x86/ops.def"
#undef X86_OP
};

static void add_operand(Effect *effect, char role, const Operand *operand) {
    if (operand->kind == OPERAND_REGISTER) {
        if (role != 'w')
            effect->reads |= gpr_bit(operand->gpr);
        if (role == 'w' || role == 'u')
            effect->writes |= gpr_bit(operand->gpr);
    } else if (role == 'a') {
        effect->reads |= gpr_bit(operand->gpr);
    } else if (operand_is_memory(operand)) {
        effect->stores = role == 'm';
        effect->loads = role != 'm';
        if (operand->kind == OPERAND_MEMORY) {
            effect->address = gpr_bit(operand->gpr);
            effect->word = (int)(operand->number / 8);
        }
        if (operand->kind == OPERAND_SLOT)
            effect->slot = (int)operand->number;
    }
}

Effect instruction_effect(const Instruction *instruction) {
    const X86OpInfo *info = &x86_ops[instruction->op];
    Effect effect = {.work = info->work,
                     .reads = info->flags_read,
                     .writes = info->flags_written,
                     .slot = NO_SLOT,
                     .high = NO_GPR};
    for (int i = 0; info->operands[i]; i++)
        add_operand(&effect, info->operands[i], &instruction->operand[i]);
    if (instruction->op == X86_MOV && instruction->operand[1].kind == OPERAND_IMMEDIATE)
        effect.work = WORK_SIMPLE;
    if (instruction->op == X86_MULX) {
        effect.reads |= gpr_bit(RDX);
        effect.high = instruction->operand[0].gpr;
    }
    if (instruction->op == X86_MUL) {
        effect.reads |= gpr_bit(RAX);
        effect.writes |= gpr_bit(RAX) | gpr_bit(RDX);
        effect.high = RDX;
    }
    return effect;
}

GprSet code_written_registers(const Code *code) {
    GprSet written = 0;
    VEC_EACH (instruction, code->instructions)
        written |= instruction_effect(instruction).writes & ~(unsigned)FLAGS;
    return written;
}

static int saved_registers(const Code *code, const Target *target) {
    return __builtin_popcount(code_written_registers(code) & target->costly);
}

int code_length(const Code *code, const Target *target) {
    return code->instructions.count + 2 * saved_registers(code, target);
}

static const Effect *effects_of(Workspace *ws, const Code *code) {
    Effect *effects = NEW_ARRAY(ws, Effect, code->instructions.count);
    for (int i = 0; i < code->instructions.count; i++)
        effects[i] = instruction_effect(&code->instructions.at[i]);
    return effects;
}

Cost code_cost(Workspace *ws, const Code *code, const Target *target) {
    return predict_cost(ws, target->cpu, effects_of(ws, code), code->instructions.count,
                        saved_registers(code, target));
}

Cost code_estimate(Workspace *ws, const Code *code, const Target *target) {
    return estimate_cost(ws, target->cpu, effects_of(ws, code), code->instructions.count,
                         saved_registers(code, target));
}

Timeline code_timeline(Workspace *ws, const Code *code, const Target *target) {
    return predict_timeline(ws, target->cpu, effects_of(ws, code), code->instructions.count);
}
