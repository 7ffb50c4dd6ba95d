// SPDX-License-Identifier: GPL-3.0-or-later
// The roles are those of x86/ops.def. Whatever passes here is safe to execute and to print.
#include "check/operands.h"

#include "check/timing.h"

static bool suits_role(X86Op op, char role, const Operand *operand) {
    bool is_register = operand->kind == OPERAND_REGISTER;
    switch (role) {
    case 'w':
    case 'u':
        return is_register;
    case 'r':
        return is_register || (op == X86_LEA && operand->kind == OPERAND_NONE);
    case 's':
        return is_register || operand_is_memory(operand);
    case 'v':
        return is_register || operand_is_memory(operand) || operand->kind == OPERAND_IMMEDIATE;
    case 'n':
        return operand->kind == OPERAND_IMMEDIATE;
    case 'a':
        return operand->kind == OPERAND_MEMORY;
    case 'y':
        return operand->kind == OPERAND_SYMBOL;
    case 'm':
        return operand->kind == OPERAND_MEMORY || operand->kind == OPERAND_SLOT;
    default:
        return operand->kind == OPERAND_NONE;
    }
}

static bool is_access_size(int64_t number) {
    return number == 1 || number == 2 || number == 4 || number == 8;
}

static bool immediate_is_in_range(X86Op op, int64_t number) {
    switch (op) {
    case X86_MOV:
        return true;
    case X86_SHL:
    case X86_SHR:
    case X86_SAR:
    case X86_SHRD:
    case X86_SHLD:
        return number >= 1 && number <= 63;
    case X86_BT:
        return number >= 0 && number <= 63;
    default:
        return fits_immediate((uint64_t)number);
    }
}

static const char *register_fault(X86Op op, char role, const Operand *operand, GprSet usable) {
    if (operand->gpr < 0 || operand->gpr >= GPR_COUNT)
        return "names no register";
    // Slots and unwind tables rest on the stack pointer, whatever the target says.
    if ((role == 'w' || role == 'u') && (operand->gpr == RSP || !gpr_in(usable, operand->gpr)))
        return "is written but is not a usable register";
    if (op == X86_LEA && role == 'r' && operand->gpr == RSP)
        return "is rsp, which cannot be an index";
    if (op == X86_LEA && role == 'r' && !is_access_size(operand->number))
        return "has a scale other than 1, 2, 4 or 8";
    return NULL;
}

static const char *operand_fault(X86Op op, char role, const Operand *operand, const Target *target,
                                 int slots) {
    if (!suits_role(op, role, operand))
        return "is of the wrong kind";
    switch (operand->kind) {
    case OPERAND_REGISTER:
        return register_fault(op, role, operand, target->usable);
    case OPERAND_MEMORY:
        return fits_immediate((uint64_t)operand->number)
                   ? register_fault(op, role, operand, target->usable)
                   : "has a displacement out of range";
    case OPERAND_IMMEDIATE:
        return immediate_is_in_range(op, operand->number) ? NULL : "is out of range";
    case OPERAND_SLOT:
        return operand->number >= 0 && operand->number < slots ? NULL : "is not a reserved slot";
    case OPERAND_POOL:
        return target->has_pool ? NULL : "needs a constant pool, which the target lacks";
    default:
        return NULL;
    }
}

static bool may_be_narrow(const Instruction *instruction) {
    return (instruction->op == X86_MOV && instruction->operand[1].kind == OPERAND_MEMORY) ||
           (instruction->op == X86_STORE && instruction->operand[0].kind == OPERAND_MEMORY);
}

const char *operands_fault(Workspace *ws, const Instruction *instruction, const Target *target,
                           int slots) {
    const char *role = x86_ops[instruction->op].operands;
    int memory_operands = 0;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        const Operand *operand = &instruction->operand[i];
        const char *fault = operand_fault(instruction->op, *role, operand, target, slots);
        if (fault)
            return workspace_format(ws, "has an operand %d that %s", i + 1, fault);
        memory_operands += operand_is_memory(operand);
        role += *role != '\0';
    }
    if (!sets_have(target->sets, instruction->op))
        return "needs BMI2 or ADX, which the target lacks";
    if (instruction->op == X86_MUL && !(gpr_in(target->usable, RAX) && gpr_in(target->usable, RDX)))
        return "writes rax and rdx, which are not both usable";
    if (!has_fixed_timing(x86_ops[instruction->op].mnemonic))
        return "may take a time that depends on its operands";
    if (memory_operands > 1)
        return "has two memory operands";
    if (instruction->size != 8 &&
        !(may_be_narrow(instruction) && is_access_size(instruction->size)))
        return workspace_format(ws, "cannot have a size of %d bytes", instruction->size);
    return NULL;
}
