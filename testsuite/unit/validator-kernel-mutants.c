// SPDX-License-Identifier: GPL-3.0-or-later
// Mutants of the proved code for kernels. One that is accepted must still behave as the source.
// Some are built to go wrong on one known input and almost no other, so that only the proof can
// tell.
#include "driver/pipeline.h"
#include "mutate.h"
#include "products.h"

enum {
    MUTANTS_OF_A_KIND = 880,
    RUNS_OF_AN_ACCEPTED_MUTANT = 400
};

// Code is made without r15, which the validator is then told is usable: mutants may borrow it.
static const Target TIGHT = {.usable = 0xffff & ~(1 << RSP | 1 << RBP | 1 << R15),
                             .most_slots = PROCESSOR_SLOTS,
                             .has_pool = true};
static const Target ROOMY = {
    .usable = 0xffff & ~(1 << RSP | 1 << RBP), .most_slots = PROCESSOR_SLOTS, .has_pool = true};

static const Kernel KERNELS[] = {
    {"", KERNEL_ROWS, 3, 3},
    {"", KERNEL_ROWS, 4, 4},
    {"", KERNEL_COLUMNS, 4, 3},
    {"", KERNEL_LOST_CARRY, 3, 3},
    {"", KERNEL_SQUARE, 3, 3},
    {"", KERNEL_LOW_HALF, 4, 4},
    {"", KERNEL_P256, 4, 4},
    {"", KERNEL_ANY_MODULUS, 2, 2},
    {"", KERNEL_ANY_MODULUS, 3, 3},
    {"", KERNEL_MODULAR_SUM, 4, 4},
    {"", KERNEL_MODULAR_DIFFERENCE, 4, 4},
};

// With ADX, then for baseline x86-64.
static Outcome proved[2 * COUNT_OF(KERNELS)];

static Outcome prove_code(const Region *region, InstructionSets sets) {
    Request request = {region, TIGHT, .original = {1000 * 1000, 1e6}};
    request.target.sets = sets;
    Outcome outcome = rewrite_region(&request);
    if (outcome.refusal)
        refuse(region->ws, "%s", outcome.refusal);
    return outcome;
}

typedef struct {
    Workspace *ws;
    const Region *source;
    Code code;
    int at; // the instruction to damage
} Mutant;

// Each returns false, having changed nothing, if it does not apply at that instruction.
typedef bool Mutation(Mutant *mutant);

static Instruction *victim(const Mutant *mutant) {
    return &mutant->code.instructions.at[mutant->at];
}

static void insert(Mutant *mutant, int at, Instruction instruction) {
    int moved = VEC_PUSH(mutant->ws, mutant->code.instructions, instruction) - at;
    Instruction *place = &mutant->code.instructions.at[at];
    memmove(place + 1, place, (size_t)moved * sizeof *place);
    *place = instruction;
}

static Instruction take_out(Mutant *mutant) {
    Instruction taken = *victim(mutant);
    int moved = --mutant->code.instructions.count - mutant->at;
    memmove(victim(mutant), victim(mutant) + 1, (size_t)moved * sizeof taken);
    return taken;
}

static bool replace_operation(Mutant *mutant, const X86Op (*pairs)[2], int count) {
    for (int i = 0; i < count; i++)
        if (victim(mutant)->op == pairs[i][0]) {
            victim(mutant)->op = pairs[i][1];
            return true;
        }
    return false;
}

static bool swap_flag(Mutant *mutant) {
    static const X86Op pairs[][2] = {{X86_ADCX, X86_ADOX},
                                     {X86_ADOX, X86_ADCX},
                                     {X86_ADC, X86_ADOX},
                                     {X86_CMOVC, X86_CMOVNC},
                                     {X86_CMOVNC, X86_CMOVC}};
    return replace_operation(mutant, pairs, COUNT_OF(pairs));
}

static bool drop_carry(Mutant *mutant) {
    static const X86Op pairs[][2] = {{X86_ADC, X86_ADD}, {X86_ADCX, X86_ADD}, {X86_SBB, X86_SUB}};
    if (!x86_ops[victim(mutant)->op].flags_read)
        return false;
    if (one_in(2) || !replace_operation(mutant, pairs, COUNT_OF(pairs)))
        take_out(mutant);
    return true;
}

static bool drop_flag_clear(Mutant *mutant) {
    static const X86Op pairs[][2] = {{X86_ZERO, X86_MOV}, {X86_ADD, X86_ADC}, {X86_SUB, X86_SBB}};
    if (victim(mutant)->op == X86_ZERO)
        victim(mutant)->operand[1] = (Operand){.kind = OPERAND_IMMEDIATE};
    return replace_operation(mutant, pairs, COUNT_OF(pairs));
}

static bool change_register_or_offset(Mutant *mutant) {
    change_operand(victim(mutant));
    return true;
}

static bool loads_from_program(const Instruction *instruction) {
    return instruction->op != X86_LEA && (instruction->operand[1].kind == OPERAND_MEMORY ||
                                          instruction->operand[2].kind == OPERAND_MEMORY);
}

static bool move_store_above_load(Mutant *mutant) {
    if (victim(mutant)->op != X86_STORE || victim(mutant)->operand[0].kind != OPERAND_MEMORY)
        return false;
    for (int at = mutant->at - 1; at >= 0; at--)
        if (loads_from_program(&mutant->code.instructions.at[at])) {
            insert(mutant, at, take_out(mutant));
            return true;
        }
    return false;
}

static Instruction on_register(X86Op op, Gpr gpr, Operand source) {
    return (Instruction){op, {{OPERAND_REGISTER, gpr, 0}, source}, .size = 8};
}

static Operand immediate(uint64_t number) {
    return (Operand){OPERAND_IMMEDIATE, .number = (int64_t)number};
}

static bool clobber_live_register(Mutant *mutant) {
    Gpr gpr = one_in(4) ? RBP : (Gpr)random_below(GPR_COUNT);
    if (gpr != RBP && !gpr_in(instruction_effect(victim(mutant)).reads, gpr))
        return false;
    insert(mutant, mutant->at, on_register(X86_MOV, gpr, immediate(carry_heavy_word())));
    return true;
}

static bool differs_on(const Region *source, const Code *code, State expected) {
    State actual = expected;
    run_region(source, &expected);
    run_code(code, &actual);
    return !states_agree(&expected, &actual, ROOMY.usable);
}

// Where the flags are dead, adds 1 to a register if it holds what it does for one uniform input.
static bool miscount_one_value(Mutant *mutant) {
    const X86OpInfo *info = &x86_ops[victim(mutant)->op];
    if (info->flags_read || info->flags_written != FLAGS)
        return false;
    State witness = random_state();
    for (int i = 0; i < MEMORY_BYTES; i++)
        witness.memory[i] = (unsigned char)random_word();
    State midway = witness;
    Code start = mutant->code;
    start.instructions.count = mutant->at;
    run_code(&start, &midway);

    Gpr gpr = (Gpr)random_below(GPR_COUNT);
    uint64_t key = midway.registers[gpr];
    if (!gpr_in(TIGHT.usable & code_written_registers(&start), gpr) || fits_immediate(key))
        return false;
    int count = mutant->code.instructions.count;
    insert(mutant, mutant->at, on_register(X86_MOV, R15, immediate(key)));
    insert(mutant, mutant->at + 1, on_register(X86_XOR, R15, (Operand){OPERAND_REGISTER, gpr, 0}));
    insert(mutant, mutant->at + 2, on_register(X86_SUB, R15, immediate(1)));
    insert(mutant, mutant->at + 3, on_register(X86_ADC, gpr, immediate(0)));
    if (differs_on(mutant->source, &mutant->code, witness))
        return true;
    while (mutant->code.instructions.count > count)
        take_out(mutant);
    return false;
}

static const struct {
    const char *name;
    Mutation *apply;
} KINDS[] = {
    {"a swapped flag", swap_flag},
    {"a dropped carry", drop_carry},
    {"a dropped clearing of the flags", drop_flag_clear},
    {"another register or offset", change_register_or_offset},
    {"a store above a load", move_store_above_load},
    {"a clobbered live register", clobber_live_register},
    {"a fault on one value in 2^64", miscount_one_value},
};

static int kind, made, accepted, past_the_samples;

// Returns whether it is accepted.
static bool judge(const Region *source, Cuts cuts, const Code *code) {
    const char *complaint = validate(source, cuts, &ROOMY, code);
    if (complaint && strstr(complaint, "yet the algebra proves it"))
        refuse(source->ws, "%s", complaint);
    made++;
    accepted += !complaint;
    past_the_samples += complaint && strstr(complaint, "is not proved");
    return !complaint;
}

static void try_mutant(void *argument) {
    Trial *trial = argument;
    const Outcome *original = &proved[trial->number % COUNT_OF(proved)];
    Mutant mutant = {trial->ws, region_copy(trial->ws, original->sums->region),
                     .code.slots = original->code->slots};
    VEC_EACH (instruction, original->code->instructions)
        VEC_PUSH(trial->ws, mutant.code.instructions, *instruction);
    bool applied = false;
    for (int tries = 0; tries < 5000 && !applied && mutant.code.instructions.count; tries++) {
        mutant.at = random_below(mutant.code.instructions.count);
        applied = KINDS[kind].apply(&mutant);
    }
    if (applied && judge(mutant.source, original->sums->cuts, &mutant.code) &&
        (KINDS[kind].apply == miscount_one_value ||
         !code_agrees(mutant.source, &ROOMY, &mutant.code, RUNS_OF_AN_ACCEPTED_MUTANT))) {
        print_code(trial->ws, &mutant.code);
        refuse(trial->ws, "a wrong mutant is accepted");
    }
}

// a * b[0], less the modulus unless that borrows. The test loses the borrow into `lossy_limb`.
static Region *reduced_row(Workspace *ws, const uint64_t *modulus, int limbs, int lossy_limb) {
    Region *region = region_new(ws);
    Number a = load_number(region, RSI, limbs);
    Number row = product_by_rows(region, a, load_number(region, RDX, 1));
    Number result = {.count = limbs};
    Value zero = ir_const(region, 0);
    Value borrow = zero;
    Value tested = zero;
    for (int i = 0; i < limbs; i++) {
        Value digit = ir_const(region, modulus[i]);
        ValuePair step = ir_sub(region, row.limb[i], digit, borrow);
        tested = ir_sub(region, row.limb[i], digit, i == lossy_limb ? zero : tested).high;
        result.limb[i] = step.low;
        borrow = step.high;
    }
    for (int i = 0; i < limbs; i++)
        result.limb[i] = ir_select(region, tested, row.limb[i], result.limb[i]);
    store_result(region, result);
    return ir_simplify(region);
}

// The code is proved for the faulty source, and is wrong for the right one just below the modulus.
static void try_lost_borrow(void *argument) {
    Trial *trial = argument;
    int limbs = 2 + trial->number % 3;
    uint64_t modulus[MOST_LIMBS];
    State witness = random_state();
    witness.registers[RDX] = witness.registers[RSI] + 8 * limbs;
    state_store(&witness, witness.registers[RDX], 8, 1);
    for (int i = 0; i < limbs; i++) {
        modulus[i] = random_word() | 1;
        state_store(&witness, witness.registers[RSI] + 8 * i, 8, modulus[i] - (i == 0));
    }
    const Code *code =
        prove_code(reduced_row(trial->ws, modulus, limbs, one_in(2) ? 1 : limbs - 1), SETS_ADX)
            .code;
    const Sums *right = prove_code(reduced_row(trial->ws, modulus, limbs, -1), SETS_ADX).sums;
    if (!differs_on(right->region, code, witness))
        refuse(trial->ws, "the borrow is not lost");
    if (judge(right->region, right->cuts, code))
        refuse(trial->ws, "a wrong mutant is accepted");
}

static void prove_kernels(void *ws) {
    for (int i = 0; i < COUNT_OF(proved); i++)
        proved[i] = prove_code(kernel_region(ws, &KERNELS[i % COUNT_OF(KERNELS)]),
                               i < COUNT_OF(KERNELS) ? SETS_ADX : SETS_BASELINE);
}

int main(void) {
    Workspace *ws = workspace_new();
    const char *refusal = attempt(ws, prove_kernels, ws);
    report("the kernels are proved", refusal);
    for (kind = 0; kind < COUNT_OF(KINDS) && !refusal; kind++)
        check_property(KINDS[kind].name, MUTANTS_OF_A_KIND, try_mutant);
    check_property("a borrow lost only next to the modulus", 24, try_lost_borrow);
    printf("%d mutants, %d accepted, %d refused by the proof alone\n", made, accepted,
           past_the_samples);
    expect("there are 5,000 mutants", made >= 5000);
    expect("hundreds get past the samples", past_the_samples >= 500);
    workspace_free(ws);
    return 0;
}
