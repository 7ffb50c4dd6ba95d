// SPDX-License-Identifier: GPL-3.0-or-later
// The proof by induction accepts a damaged loop only if it still behaves as the source at every
// length, and says what is wrong with the usual mistakes.
#include "loop/compile.h"
#include "loop/induction.h"
#include "loop/stretch.h"
#include "mutate.h"

// The variables are the pointers rdi and rsi, the multiplier rdx, and carries from rax up.
#define PROLOGUE                                                                       \
    "r = input rdi\n a = input rsi\n b = input rdx\n c = input rax\n zero = const 0\n" \
    "step = const 8\n r2 r3 = add r step zero\n a2 a3 = add a step zero\n"             \
    "output rdi r2\n output rsi a2\n output rdx b\n x = load a +0\n low high = mul x b\n"
#define WITH_CARRY "sum k = add low c zero\n top k2 = add high k zero\n"

static const char *const BODIES[] = {
    PROLOGUE WITH_CARRY "y = load r +0\n digit j = add sum y zero\n next j2 = add top j zero\n"
                        "store r digit +0\n output rax next\n",
    PROLOGUE WITH_CARRY "y = load r +0\n digit j = sub y sum zero\n next j2 = add top j zero\n"
                        "store r digit +0\n output rax next\n",
    PROLOGUE WITH_CARRY "store r sum +0\n output rax top\n",
    // Two bits and the last high half.
    PROLOGUE "f = input rcx\n g = input rbx\n sum f2 = add low c f\n y = load r +0\n"
             "digit g2 = add sum y g\n store r digit +0\n"
             "output rax high\n output rcx f2\n output rbx g2\n",
    // A fused row.
    PROLOGUE WITH_CARRY "d = input rcx\n q = input rbx\n y = load r +0\n low2 high2 = mul y q\n"
                        "part i = add low2 sum zero\n digit j = add part d zero\n"
                        "next j2 = add high2 i j\n store r digit -8\n"
                        "output rax top\n output rcx next\n output rbx q\n",
};

enum {
    LONGEST_RUN = 36,
    MOST_STEPS = 200
};

static LoopOutcome compiled(Workspace *ws, int body, CpuId cpu, bool is_compact) {
    LoopRequest request = {
        {.body = ir_parse(ws, BODIES[body]), .most_trips = 1000}, 13, cpu, is_compact, SETS_ADX};
    request.loop.initial_max[RAX] = UINT64_MAX;
    LoopOutcome outcome = compile_loop(&request);
    if (outcome.refusal)
        refuse(ws, "%s", outcome.refusal);
    return outcome;
}

// Returns the next block.
static int run_block(const LoopCode *code, int index, Processor *cpu) {
    const Block *block = &code->blocks.at[index];
    uint64_t *counter = &cpu->state->registers[COUNTER];
    VEC_EACH (instruction, block->code.instructions)
        put(cpu, &instruction->operand[0], instruction->size, result_of(cpu, instruction));
    if (block->ending == END_SHIFT)
        *counter = spoiling_flags(cpu, *counter >> block->number % 64);
    if (block->ending == END_TEST) {
        cpu->cf = cpu->of = false;
        return *counter & block->number ? index + 1 : block->target;
    }
    if (block->ending == END_DEC)
        cpu->of = *counter == UINT64_C(1) << 63;
    if (block->ending == END_DEC || block->ending == END_JRCXZ)
        return --*counter ? block->target : index + 1;
    return index + 1;
}

static bool keeps_gaps(const Setting *setting, const State *state) {
    VEC_EACH (gap, setting->gaps) {
        int64_t distance = (int64_t)(state->registers[gap->stored] - state->registers[gap->loaded]);
        if (distance >= gap->least && distance <= gap->most)
            return false;
    }
    return true;
}

static bool agrees_at(const Loop *loop, const LoopCode *code, int trips) {
    State expected = random_state();
    if (!keeps_gaps(&code->setting, &expected))
        return true;
    State actual = expected;
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        expected.registers[variable] &= gpr_in(loop->bits, variable) ? 1 : UINT64_MAX;
        if (loop_has_variable(loop, variable))
            actual.registers[code->setting.home[variable]] = expected.registers[variable];
    }
    actual.registers[COUNTER] = (uint64_t)trips;
    for (int trip = 0; trip < trips; trip++)
        run_region(loop->body, &expected);
    Processor cpu = {.state = &actual, .cf = one_in(2), .of = one_in(2)};
    int block = 0;
    for (int step = 0; step < MOST_STEPS && block < code->blocks.count; step++)
        block = run_block(code, block, &cpu);

    bool agrees =
        block == code->blocks.count && !memcmp(actual.memory, expected.memory, MEMORY_BYTES);
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        agrees &= !loop_has_variable(loop, variable) ||
                  actual.registers[code->setting.home[variable]] == expected.registers[variable];
    return agrees;
}

static bool agrees(const Loop *loop, const LoopCode *code) {
    for (int run = 0; run < 3 * LONGEST_RUN; run++)
        if (!agrees_at(loop, code, run % LONGEST_RUN))
            return false;
    return true;
}

static LoopCode copy_of(Workspace *ws, const LoopCode *code) {
    LoopCode copy = *code;
    copy.blocks.at = NEW_ARRAY(ws, Block, code->blocks.capacity);
    memcpy(copy.blocks.at, code->blocks.at, sizeof(Block) * (size_t)code->blocks.count);
    return copy;
}

static void damage(Workspace *ws, LoopCode *code) {
    Block *block = &code->blocks.at[random_below(code->blocks.count)];
    FlagUse *use = one_in(2) ? &block->entry.cf : &block->entry.of;
    int kind = random_below(block->code.instructions.count ? 12 : 5);
    if (kind == 0)
        block->ending = (Ending)random_below(END_JRCXZ + 1);
    else if (kind == 1)
        block->number = (uint64_t)random_below(17);
    else if (kind == 2)
        block->target = random_below(code->blocks.count + 1);
    else if (kind == 3)
        block->trips += one_in(2) ? 1 : -1;
    else if (kind == 4)
        *use = (FlagUse){(Holding)random_below(HOLDS_BIT + 1), random_below(4), one_in(2)};
    else
        block->code = *mutant_of(ws, &block->code, random_below(block->code.instructions.count));
}

static MutantCounts counts;

static void mutate_loop(void *argument) {
    Trial *trial = argument;
    int variant = trial->number / COUNT_OF(BODIES);
    LoopOutcome outcome = compiled(trial->ws, trial->number % COUNT_OF(BODIES),
                                   (CpuId)(variant % MODEL_COUNT), variant % 4 == 3);
    trial->subject = outcome.loop.body;
    if (!agrees(&outcome.loop, outcome.code))
        refuse(trial->ws, "the proved code misbehaves");
    for (int i = 0; i < 40; i++) {
        LoopCode mutant = copy_of(trial->ws, outcome.code);
        damage(trial->ws, &mutant);
        const char *complaint = validate_loop(&outcome.loop, &mutant, SETS_ADX);
        counts.accepted += !complaint;
        counts.refused += complaint != NULL;
        if (complaint ? strstr(complaint, "yet the algebra proves it") != NULL
                      : !agrees(&outcome.loop, &mutant)) {
            loop_code_print(trial->ws, &mutant, stdout);
            refuse(trial->ws, "%s", complaint ? complaint : "a wrong mutant is accepted");
        }
    }
}

static Block *main_loop(const LoopCode *code) {
    return &code->blocks.at[code->blocks.count - 2];
}

static void try_mistakes(void *argument) {
    Workspace *ws = ((Trial *)argument)->ws;
    const LoopOutcome addmul = compiled(ws, 0, MODEL_SKYLAKE, false);
    LoopCode code = copy_of(ws, addmul.code);
    main_loop(&code)[1].code.instructions.count = 0;
    expect_phrase("a carry left in its flag", validate_loop(&addmul.loop, &code, SETS_ADX),
                  "differs");

    code = copy_of(ws, addmul.code);
    main_loop(&code)[-2].ending = END_PLAIN;
    expect_phrase("no test for zero", validate_loop(&addmul.loop, &code, SETS_ADX),
                  "more trips than remain");

    code = copy_of(ws, addmul.code);
    code.blocks.at[0].target = code.blocks.count;
    expect_phrase("a skipped main loop", validate_loop(&addmul.loop, &code, SETS_ADX),
                  "wrong number of trips");

    const LoopOutcome bits = compiled(ws, 3, MODEL_SKYLAKE, false);
    code = copy_of(ws, bits.code);
    expect("two bits need jrcxz", main_loop(&code)->ending == END_JRCXZ);
    main_loop(&code)->ending = END_DEC;
    expect_phrase("dec loses OF", validate_loop(&bits.loop, &code, SETS_ADX), "differs");

    Loop shorter = addmul.loop;
    shorter.most_trips = 15;
    LoopOutcome bounded = compile_loop(&(LoopRequest){shorter, 13, MODEL_SKYLAKE, false, SETS_ADX});
    expect("a bound on the trips is used", !bounded.refusal);
    expect_phrase("and is needed", validate_loop(&addmul.loop, bounded.code, SETS_ADX),
                  "wrong number");
}

static void try_without_gaps(void *argument) {
    Workspace *ws = ((Trial *)argument)->ws;
    const LoopOutcome addmul = compiled(ws, 0, MODEL_GENERIC, false);
    Scheme scheme = {
        .loop = &addmul.loop,
        .rows = find_rows(&addmul.loop),
        .target = {.usable = 0xff00 | gpr_bit(RDX) | gpr_bit(addmul.code->setting.home[RAX])},
        .setting = addmul.code->setting,
        .pass_columns = 4};
    expect_phrase("a long pass needs a gap",
                  validate_loop(&addmul.loop, lay_out_loop(ws, &scheme, 3), SETS_ADX),
                  "loads before a store");
    VEC_PUSH(ws, scheme.setting.gaps, (Gap){RDI, RSI, 1, 30});
    expect_phrase("to the byte",
                  validate_loop(&addmul.loop, lay_out_loop(ws, &scheme, 3), SETS_ADX),
                  "loads before a store");
    scheme.setting.gaps.at[0].most++;
    const LoopCode *code = lay_out_loop(ws, &scheme, 3);
    report("and is proved with it", validate_loop(&addmul.loop, code, SETS_ADX));
    expect("and is right", agrees(&addmul.loop, code));
}

int main(void) {
    check_property("accepted mutants are right", 8 * COUNT_OF(BODIES), mutate_loop);
    expect("mutants are both accepted and refused", counts.accepted > 50 && counts.refused > 500);
    check_property("the usual mistakes", 1, try_mistakes);
    check_property("gaps", 1, try_without_gaps);
    return 0;
}
