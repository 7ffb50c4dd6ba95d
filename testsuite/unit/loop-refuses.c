// SPDX-License-Identifier: GPL-3.0-or-later
// Each kind of wrong loop code, and each false hint, gets its own complaint. The wrong loop is a
// hand-written row of products with one edit.
#include "assemble.h"
#include "loop/induction.h"

// r8 walks twice as fast as the other pointers, and rbx is a bit.
#define ROW                                                                          \
    "r = input rdi\n a = input rsi\n b = input rdx\n c = input rax\n w = input r8\n" \
    "bit = input rbx\n 0 = const 0\n 8 = const 8\n r2 _1 = add r 8 0\n"              \
    "a2 _2 = add a 8 0\n 16 = const 16\n w2 _3 = add w 16 0\n x = load a 0\n"        \
    "low high = mul x b\n sum k = add low c 0\n top _4 = add high k 0\n"             \
    "output rdi r2\n output rsi a2\n output rdx b\n output r8 w2\n output rax top\n" \
    "output rbx bit\n"
#define ADVANCE "mov rax r10; lea rsi [rsi+8]; lea rdi [rdi+8]; lea r8 [r8+16]"
#define PRODUCT "mulx r10 r9 [rsi+0]; adcx r9 rax;"
#define TRIP PRODUCT "store [rdi+0] r9;" ADVANCE

enum {
    TEST,
    START,
    MAIN,
    FINISH,
    EXIT
};

static const FlagUse CLEAR = {.holds = HOLDS_ZERO};
static const FlagUse CARRY = {HOLDS_CARRY, RAX, false};
static const FlagUse BIT = {HOLDS_BIT, RBX, false};

static Workspace *ws;
static Loop loop;
static LoopCode code;
static Block blocks[EXIT];

static void set_code(int block, const char *text) {
    blocks[block].code = *assemble(ws, text, 0);
}

static void restore(void) {
    loop = (Loop){ir_parse(ws, ROW "store r sum 0"), .most_trips = 99, .bits = gpr_bit(RBX)};
    code = (LoopCode){.blocks = {blocks, EXIT, EXIT}};
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        code.setting.home[variable] = (Gpr)variable;
    blocks[TEST] = (Block){.ending = END_TEST, .number = UINT64_MAX, .target = EXIT};
    blocks[START] = (Block){.entry = {CLEAR, CLEAR}};
    blocks[MAIN] = (Block){.entry.cf = CARRY, .trips = 1, .ending = END_DEC, .target = MAIN};
    blocks[FINISH] = (Block){.entry.cf = CARRY};
    set_code(MAIN, TRIP);
    set_code(FINISH, "adc rax 0");
}

static void expect_refusal(const char *name, const char *complaint) {
    expect_phrase(name, validate_loop(&loop, &code, SETS_ADX), complaint);
    restore();
}

static const struct {
    const char *name;
    int block;
    const char *code, *complaint;
} WRONG_CODE[] = {
    {"a write to the counter", FINISH, "adc rax 0; zero rcx", "not a usable register"},
    {"a read of the counter", FINISH, "adc rax 0; mov r9 rcx", "reads the counter"},
    {"a load through the counter", FINISH, "adc rax 0; mov r9 [rcx+0]", "reads the counter"},
    {"a slot", FINISH, "adc rax 0; store slot:0 rax", "not a reserved slot"},
    {"a scratch register from an earlier block", FINISH, "adc rax r11", "rax differs"},
    {"a clobbered invariant", FINISH, "adc rax 0; zero rdx", "rdx differs"},
    {"a load past the last trip", FINISH, "adc rax 0; mov r9 [rsi+0]", "does not load"},
    {"a pointer that moves too far", MAIN, TRIP "; lea rdi [rdi+8]", "rdi differs"},
    {"a trip without its store", MAIN, PRODUCT ADVANCE, "is missing"},
    {"a flag that is spoilt before the jump", MAIN, TRIP "; shl r9 1", "CF is undefined"},
    {"a flag that no invariant holds", MAIN, "adox r9 r9;" TRIP, "reads OF, which is undefined"},
    {"a carry word that is right only modulo 2^64", START, "zero r9; sub r9 1; lea rax [rax-1]",
     "the overflow of a carry word"},
    {"a fault when all of the carry is in the flag", FINISH,
     "mov r9 rax; adc rax 0; sub r9 1; adc rax 0", "rax differs"},
    {"a fault on one carry in 2^64", FINISH,
     "adc rax 0; mov r9 0x243f6a8885a308d3; xor r9 rax; sub r9 1; adc rax 0", "is not proved"},
};

static void try_false_invariants(void) {
    blocks[TEST].entry.cf = CLEAR;
    expect_refusal("a flag from before the loop", "cannot be so");
    blocks[FINISH].entry.of = (FlagUse){HOLDS_CARRY, R15, false};
    expect_refusal("a carry of no variable", "cannot be so");
    blocks[FINISH].entry.cf.holds = HOLDS_BIT;
    expect_refusal("a word in a flag", "more than a bit");
    blocks[FINISH].entry = (Invariant){BIT, BIT};
    expect_refusal("a bit in both flags", "more than a bit");
    blocks[MAIN].trips = -1;
    expect_refusal("trips that are undone", "claims -1 trips");
    blocks[MAIN].entry.cf = CLEAR;
    expect_refusal("an invariant that the first pass breaks", "in block 2");
    blocks[FINISH].entry.cf.is_inverted = true;
    expect_refusal("an inverted carry", "in block 2");

    blocks[FINISH].entry.of = CARRY;
    set_code(FINISH, "mask r9; sub rax r9; sub rax r9");
    expect_refusal("one flag that is taken for the other", "in block 3, at the exit, rax differs");
    set_code(START, "add r9 r9");
    blocks[MAIN].entry.cf = CLEAR;
    expect_refusal("a flag that is taken for clear", "in block 1, at the exit, CF differs");
    set_code(MAIN, TRIP "; adox r9 r9");
    blocks[MAIN].entry.of = CLEAR;
    report("dec clears OF", validate_loop(&loop, &code, SETS_ADX));
    blocks[MAIN].ending = END_JRCXZ;
    expect_refusal("jrcxz does not", "OF differs");
}

static void shift_after_a_trip(Invariant afterwards) {
    blocks[0] = (Block){.ending = END_TEST, .number = 1, .target = 2};
    blocks[1] = (Block){.entry.cf = CLEAR, .trips = 1};
    blocks[2] = (Block){.ending = END_SHIFT, .number = 1};
    blocks[3] = (Block){.entry = afterwards};
    set_code(1, TRIP "; adc rax 0");
    set_code(2, "zero r9");
    loop.most_trips = 0;
}

// A loop of no trips, whose first block hands the second a value in CF.
static void hand_over(const char *first, FlagUse use, const char *second) {
    blocks[0] = (Block){.code = *assemble(ws, first, 0)};
    blocks[1] = (Block){.entry.cf = use, .code = *assemble(ws, second, 0)};
    code.blocks.count = 2;
    loop.most_trips = 0;
}

static void try_lost_flags(void) {
    shift_after_a_trip((Invariant){.cf = CLEAR});
    expect_refusal("CF across the shift", "CF is undefined");
    shift_after_a_trip((Invariant){.of = CLEAR});
    expect_refusal("OF across the shift", "OF is undefined");

    hand_over("bt rbx 0; mov rbx 0", BIT, "mov rbx 0; setc rbx");
    report("a bit that waits in a flag", validate_loop(&loop, &code, SETS_ADX));
    hand_over("bt rbx 0; mov rbx 0", BIT, "and rbx 1");
    expect_refusal("is not in its home", "rbx differs");
    hand_over("zero r9", CARRY, "and rax 1; add r12 rax");
    code.setting.home[RAX] = R12;
    expect_refusal("a scratch register that is taken for a flag", "r12 differs");
}

// Two arrays are stored to and two loaded, and the gap lies between one of each.
static int pairs_parted_by(int64_t least, int64_t most) {
    loop.body = ir_parse(ws, ROW "y = load w 0\n store r sum 0\n store w y 0");
    VEC_PUSH(ws, code.setting.gaps, (Gap){RDI, RSI, least, most});
    int pairs = loop_unroll(ws, &loop, &code.setting, 1)->distinct.count;
    restore();
    return pairs;
}

static void try_false_settings(void) {
    const Gpr bad_homes[] = {COUNTER, RSP, RDI, NO_GPR};
    for (int i = 0; i < COUNT_OF(bad_homes); i++) {
        code.setting.home[R8] = bad_homes[i];
        expect_refusal(workspace_format(ws, "a home in register %d", bad_homes[i]), "of its own");
    }
    VEC_PUSH(ws, code.setting.gaps, (Gap){RDI, R8, 1, 31});
    expect_refusal("a gap that closes", "do not move together");
    VEC_PUSH(ws, code.setting.gaps, (Gap){RAX, RDX, 1, 31});
    expect_refusal("a gap between words that are no pointers", "do not move together");

    loop.body = ir_parse(ws, ROW "s = symbol 11\n store r s 0");
    set_code(MAIN, PRODUCT "store [rdi+0] r11;" ADVANCE);
    expect_refusal("a symbol that is taken for what a register holds", "no variable");
    loop.body = ir_parse(ws, ROW "s = input r11\n store r s 0");
    expect_refusal("an input that is no variable", "no variable");
}

// All start at zero. The word takes one trip to outgrow a bit, and its copy takes another.
static void check_bounds_of_variables(void) {
    const Loop growing = {ir_parse(ws, "p = input rax\n q = input rcx\n s = input rdx\n"
                                       "z = input rbx\n 0 = const 0\n 1 = const 1\n"
                                       "twice _1 = add p p 0\n none = and z q\n output rax 1\n"
                                       "output rcx twice\n output rdx q\n output rbx none\n"),
                          .most_trips = 99};
    const Loop simplified = loop_simplify(&growing);
    expect("only what stays a bit is taken for one", simplified.bits == gpr_bit(RAX));
    expect("only what stays zero is dropped",
           loop_has_variable(&simplified, RDX) && !loop_has_variable(&simplified, RBX));
}

int main(void) {
    ws = workspace_new();
    restore();
    report("the right loop", validate_loop(&loop, &code, SETS_ADX));
    expect("its multiplier counts as an operand", gpr_in(loop_code_mentioned(&code), RDX));
    for (int i = 0; i < COUNT_OF(WRONG_CODE); i++) {
        set_code(WRONG_CODE[i].block, WRONG_CODE[i].code);
        expect_refusal(WRONG_CODE[i].name, WRONG_CODE[i].complaint);
    }
    try_false_invariants();
    try_lost_flags();
    try_false_settings();
    expect("a gap parts only its own pointers", pairs_parted_by(-7, 7) == 1);
    expect("and only if it covers every byte", !pairs_parted_by(-6, 7) && !pairs_parted_by(-7, 6));
    check_bounds_of_variables();
    workspace_free(ws);
    return 0;
}
