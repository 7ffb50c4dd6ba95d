// SPDX-License-Identifier: GPL-3.0-or-later
// Runs code on numbers. It shares nothing with the validator or the IR's evaluator, not even the
// table of flag effects. Undefined flags and slots hold noise.
#ifndef UNIT_INTERPRET_H
#define UNIT_INTERPRET_H

#include "simulate.h"
#include "x86/code.h"

enum {
    PROCESSOR_SLOTS = 256
};

typedef struct {
    State *state;
    bool cf, of;
    uint64_t slots[PROCESSOR_SLOTS];
} Processor;

static inline uint64_t fetch(const Processor *cpu, const Operand *operand, int size) {
    uint64_t number = (uint64_t)operand->number;
    switch (operand->kind) {
    case OPERAND_NONE:
        return 0;
    case OPERAND_REGISTER:
        return cpu->state->registers[operand->gpr];
    case OPERAND_MEMORY:
        return state_load(cpu->state, cpu->state->registers[operand->gpr] + number, size);
    case OPERAND_SLOT:
        return cpu->slots[number % PROCESSOR_SLOTS];
    case OPERAND_SYMBOL:
        return symbol_address(number);
    default:
        return number;
    }
}

static inline void put(Processor *cpu, const Operand *operand, int size, uint64_t word) {
    uint64_t number = (uint64_t)operand->number;
    if (operand->kind == OPERAND_REGISTER)
        cpu->state->registers[operand->gpr] = word;
    else if (operand->kind == OPERAND_MEMORY)
        state_store(cpu->state, cpu->state->registers[operand->gpr] + number, size, word);
    else if (operand->kind == OPERAND_SLOT)
        cpu->slots[number % PROCESSOR_SLOTS] = word;
}

static inline uint64_t spoiling_flags(Processor *cpu, uint64_t result) {
    cpu->cf = one_in(2);
    cpu->of = one_in(2);
    return result;
}

static inline uint64_t add_carrying(uint64_t a, uint64_t b, bool carry, bool *flag) {
    uint64_t sum = a + b + carry;
    *flag = carry ? sum <= a : sum < a;
    return sum;
}

static inline uint64_t result_of(Processor *cpu, const Instruction *instruction) {
    const Operand *operand = instruction->operand;
    uint64_t a = fetch(cpu, &operand[0], instruction->size);
    uint64_t b = fetch(cpu, &operand[1], instruction->size);
    uint64_t c = fetch(cpu, &operand[2], instruction->size);
    bool cf = cpu->cf;
    switch (instruction->op) {
    case X86_LEA:
        return cpu->state->registers[operand[1].gpr] + (uint64_t)operand[1].number +
               c * (uint64_t)operand[2].number;
    case X86_LOW_HALF:
        return (uint32_t)b;
    case X86_XCHG:
        put(cpu, &operand[1], 8, a);
        return b;
    case X86_ZERO:
        cpu->cf = cpu->of = false;
        return 0;
    case X86_MULX: {
        unsigned __int128 product = (unsigned __int128)cpu->state->registers[RDX] * c;
        put(cpu, &operand[1], 8, (uint64_t)product);
        return (uint64_t)(product >> 64);
    }
    case X86_MUL: {
        unsigned __int128 product = (unsigned __int128)cpu->state->registers[RAX] * a;
        cpu->state->registers[RDX] = (uint64_t)(product >> 64);
        return spoiling_flags(cpu, (uint64_t)product);
    }
    case X86_IMUL:
        return spoiling_flags(cpu, a * b);
    case X86_IMUL_BY:
        return spoiling_flags(cpu, b * c);
    case X86_ADD:
    case X86_ADC:
        cpu->of = one_in(2);
        return add_carrying(a, b, instruction->op == X86_ADC && cf, &cpu->cf);
    case X86_ADCX:
        return add_carrying(a, b, cf, &cpu->cf);
    case X86_ADOX:
        return add_carrying(a, b, cpu->of, &cpu->of);
    case X86_SUB:
    case X86_SBB:
        cf &= instruction->op == X86_SBB;
        cpu->of = one_in(2);
        cpu->cf = cf ? a <= b : a < b;
        return a - b - cf;
    case X86_MASK:
        cpu->of = one_in(2);
        return cf ? UINT64_MAX : 0;
    case X86_SETC:
        return a >> 8 << 8 | cf;
    case X86_NEG:
        return spoiling_flags(cpu, -a);
    case X86_NOT:
        return ~a;
    case X86_AND:
        return spoiling_flags(cpu, a & b);
    case X86_OR:
        return spoiling_flags(cpu, a | b);
    case X86_XOR:
        return spoiling_flags(cpu, a ^ b);
    case X86_SHL:
        return spoiling_flags(cpu, a << b % 64);
    case X86_SHR:
        return spoiling_flags(cpu, a >> b % 64);
    case X86_SAR:
        return spoiling_flags(cpu, (uint64_t)((int64_t)a >> b % 64));
    case X86_SHRD:
        return spoiling_flags(cpu, a >> c % 64 | b << 1 << (63 - c % 64));
    case X86_SHLD:
        return spoiling_flags(cpu, a << c % 64 | b >> 1 >> (63 - c % 64));
    case X86_BT:
        cpu->of = one_in(2);
        cpu->cf = a >> b % 64 & 1;
        return a;
    case X86_CMOVC:
        return cf ? b : a;
    case X86_CMOVNC:
        return cf ? a : b;
    default:
        return b;
    }
}

static inline void run_code(const Code *code, State *state) {
    Processor cpu = {.state = state};
    spoiling_flags(&cpu, 0);
    for (int slot = 0; slot < min_int(code->slots, PROCESSOR_SLOTS); slot++)
        cpu.slots[slot] = random_word();
    const Operand rax = register_operand(RAX);
    VEC_EACH (instruction, code->instructions)
        put(&cpu, instruction->op == X86_MUL ? &rax : &instruction->operand[0], instruction->size,
            result_of(&cpu, instruction));
}

// Memory, the outputs and the registers that are not usable must end the same.
static inline bool code_agrees(const Region *region, const Target *target, const Code *code,
                               int runs) {
    GprSet dead = target->usable;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (region->outputs[gpr] != NO_VALUE)
            dead &= ~gpr_bit(gpr);
    for (int run = 0; run < runs; run++) {
        State expected = random_state();
        State actual = expected;
        run_region(region, &expected);
        run_code(code, &actual);
        if (!states_agree(&expected, &actual, dead))
            return false;
    }
    return true;
}

#endif
