// SPDX-License-Identifier: GPL-3.0-or-later
// What each instruction means. An instruction reads all its operands and flags before it writes
// any, and a flag that it writes is undefined unless it is given a value here.
#include "check/machine.h"

#include "check/memory.h"

#include <inttypes.h>

// NO_VALUE stands for undefined contents.
typedef struct {
    Proof *proof;
    Region *region;
    CheckedMemory *memory;
    Value registers[GPR_COUNT];
    Value cf, of; // 0 or 1
    Value *slots;
} Machine;

// What an instruction reads.
typedef struct {
    Value operand[MOST_OPERANDS];
    Value flag; // zero if it reads none
} Inputs;

static Address address_of(const Machine *machine, const Operand *operand) {
    return (Address){machine->registers[operand->gpr], operand->number};
}

static Value read_symbol(const Machine *machine, int64_t number) {
    const Region *source = machine->proof->source;
    for (Value value = 0; value < source->nodes.count; value++)
        if (ir_node(source, value)->op == IR_SYMBOL &&
            ir_node(source, value)->imm == (uint64_t)number)
            return value;
    proof_complain(machine->proof, "names a symbol that the source does not");
}

static Value read_slot(const Machine *machine, int64_t slot) {
    if (machine->slots[slot] == NO_VALUE)
        proof_complain(machine->proof,
                       workspace_format(machine->proof->ws,
                                        "reads slot %" PRId64 ", which is undefined", slot));
    return machine->slots[slot];
}

static Value read_operand(Machine *machine, const Operand *operand, int size) {
    switch (operand->kind) {
    case OPERAND_REGISTER:
        return machine->registers[operand->gpr];
    case OPERAND_IMMEDIATE:
    case OPERAND_POOL:
        return ir_const(machine->region, (uint64_t)operand->number);
    case OPERAND_MEMORY:
        return memory_load(machine->memory, address_of(machine, operand), size);
    case OPERAND_SLOT:
        return read_slot(machine, operand->number);
    case OPERAND_SYMBOL:
        return read_symbol(machine, operand->number);
    default:
        return NO_VALUE;
    }
}

// No instruction reads both flags.
static Value read_flag(const Machine *machine, unsigned flag) {
    if (!flag)
        return ir_const(machine->region, 0);
    Value value = flag == FLAG_CF ? machine->cf : machine->of;
    if (value == NO_VALUE)
        proof_complain(machine->proof, flag == FLAG_CF ? "reads CF, which is undefined"
                                                       : "reads OF, which is undefined");
    return value;
}

static Inputs read_inputs(Machine *machine, const Instruction *instruction) {
    const X86OpInfo *info = &x86_ops[instruction->op];
    Inputs in = {{NO_VALUE, NO_VALUE, NO_VALUE}, read_flag(machine, info->flags_read)};
    for (int i = 0; info->operands[i]; i++) {
        char role = info->operands[i];
        if (role != 'w' && role != 'm' && role != 'a')
            in.operand[i] = read_operand(machine, &instruction->operand[i], instruction->size);
    }
    return in;
}

static void store(Machine *machine, const Instruction *instruction, Value stored) {
    const Operand *place = &instruction->operand[0];
    if (place->kind == OPERAND_SLOT)
        machine->slots[place->number] = stored;
    else
        memory_store(machine->memory, address_of(machine, place), instruction->size, stored);
}

static Value effective_address(Machine *machine, const Instruction *instruction, Value index) {
    Region *region = machine->region;
    Address address = address_of(machine, &instruction->operand[1]);
    Value scaled = ir_const(region, 0);
    if (index != NO_VALUE)
        scaled = ir_shift(region, IR_SHL, index,
                          __builtin_ctzll((uint64_t)instruction->operand[2].number));
    return ir_add(region, address.base, scaled, ir_const(region, (uint64_t)address.offset)).low;
}

static Value with_flag(ValuePair result, Value *flag) {
    *flag = result.high;
    return result.low;
}

static Value with_low_byte(Region *region, Value word, Value byte) {
    Value rest = ir_bitwise(region, IR_AND, word, ir_const(region, ~UINT64_C(0xff)));
    return ir_bitwise(region, IR_OR, rest, byte);
}

// Returns what the first operand's register receives, or NO_VALUE; does all other writes itself.
static Value perform(Machine *machine, const Instruction *instruction, Inputs in) {
    Region *region = machine->region;
    const Operand *operand = instruction->operand;
    Value first = in.operand[0];
    Value second = in.operand[1];
    Value third = in.operand[2];
    Value zero = ir_const(region, 0);
    switch (instruction->op) {
    case X86_MOV:
    case X86_SYMBOL:
        return second;
    case X86_LOW_HALF:
        return ir_truncate(region, second, 32);
    case X86_STORE:
        store(machine, instruction, second);
        return NO_VALUE;
    case X86_LEA:
        return effective_address(machine, instruction, third);
    case X86_XCHG:
        machine->registers[operand[1].gpr] = first;
        return second;
    case X86_ZERO:
        return machine->cf = machine->of = zero;
    case X86_MULX: {
        ValuePair product = ir_mul(region, machine->registers[RDX], third);
        machine->registers[operand[1].gpr] = product.low;
        return product.high;
    }
    case X86_MUL: {
        ValuePair product = ir_mul(region, machine->registers[RAX], first);
        machine->registers[RAX] = product.low;
        machine->registers[RDX] = product.high;
        return NO_VALUE;
    }
    case X86_IMUL:
        return ir_mul(region, first, second).low;
    case X86_IMUL_BY:
        return ir_mul(region, second, third).low;
    case X86_ADD:
    case X86_ADC:
    case X86_ADCX:
        return with_flag(ir_add(region, first, second, in.flag), &machine->cf);
    case X86_ADOX:
        return with_flag(ir_add(region, first, second, in.flag), &machine->of);
    case X86_SUB:
    case X86_SBB:
        return with_flag(ir_sub(region, first, second, in.flag), &machine->cf);
    case X86_MASK:
        machine->cf = in.flag;
        return ir_sub(region, zero, in.flag, zero).low;
    case X86_SETC:
        return with_low_byte(region, first, in.flag);
    case X86_NEG:
        return ir_sub(region, zero, first, zero).low;
    case X86_NOT:
        return ir_bitwise(region, IR_XOR, first, ir_const(region, UINT64_MAX));
    case X86_AND:
        return ir_bitwise(region, IR_AND, first, second);
    case X86_OR:
        return ir_bitwise(region, IR_OR, first, second);
    case X86_XOR:
        return ir_bitwise(region, IR_XOR, first, second);
    case X86_SHL:
        return ir_shift(region, IR_SHL, first, (int)operand[1].number);
    case X86_SHR:
        return ir_shift(region, IR_SHR, first, (int)operand[1].number);
    case X86_SAR:
        return ir_shift(region, IR_SAR, first, (int)operand[1].number);
    case X86_SHRD:
        return ir_shrd(region, first, second, (int)operand[2].number);
    case X86_SHLD:
        return ir_shrd(region, second, first, 64 - (int)operand[2].number);
    case X86_BT:
        machine->cf =
            ir_truncate(region, ir_shift(region, IR_SHR, first, (int)operand[1].number), 1);
        return NO_VALUE;
    case X86_CMOVC:
        return ir_select(region, in.flag, second, first);
    case X86_CMOVNC:
        return ir_select(region, in.flag, first, second);
    case X86_OP_COUNT:
        break;
    }
    proof_complain(machine->proof, "has no known meaning");
}

static void execute(Machine *machine, const Instruction *instruction) {
    Inputs in = read_inputs(machine, instruction);
    unsigned flags_written = x86_ops[instruction->op].flags_written;
    if (flags_written & FLAG_CF)
        machine->cf = NO_VALUE;
    if (flags_written & FLAG_OF)
        machine->of = NO_VALUE;
    Value result = perform(machine, instruction, in);
    if (result != NO_VALUE)
        machine->registers[instruction->operand[0].gpr] = result;
}

MachineState machine_run_from(Proof *proof, MachineState start) {
    Machine machine = {.proof = proof,
                       .region = proof->region,
                       .memory = memory_new(proof),
                       .cf = start.cf,
                       .of = start.of,
                       .slots = workspace_ints(proof->ws, proof->code->slots, NO_VALUE)};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        machine.registers[gpr] = start.registers[gpr];
    for (int i = 0; i < proof->code->instructions.count; i++) {
        proof->instruction = i;
        execute(&machine, &proof->code->instructions.at[i]);
    }
    proof->instruction = AT_EXIT;
    memory_finish(machine.memory);
    MachineState end = {.cf = machine.cf, .of = machine.of};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        end.registers[gpr] = machine.registers[gpr];
    return end;
}

void machine_run(Proof *proof) {
    MachineState state = {.cf = NO_VALUE, .of = NO_VALUE};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        state.registers[gpr] = ir_leaf(proof->region, IR_INPUT, gpr);
    state = machine_run_from(proof, state);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (proof->source->outputs[gpr] != NO_VALUE)
            proof_claim(proof, state.registers[gpr], proof->source->outputs[gpr], gpr_name(gpr, 8));
}
