// SPDX-License-Identifier: GPL-3.0-or-later
// The remainder comes first, as one stretch for each low bit of the count, so a short row runs no
// loop at all and no jump table is needed. The test before a stretch also clears its flags.
#include "loop/stretch.h"

static const Invariant CLEAR_FLAGS = {{.holds = HOLDS_ZERO}, {.holds = HOLDS_ZERO}};

void advance_pointers(Workspace *ws, const Scheme *scheme, int trips, Code *code) {
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        int64_t step = loop_step(scheme->loop, variable);
        Gpr home = scheme->setting.home[variable];
        if (step)
            VEC_PUSH(ws, code->instructions,
                     (Instruction){X86_LEA,
                                   {register_operand(home), {OPERAND_MEMORY, home, step * trips}},
                                   8,
                                   outside_sums(NO_VALUE)});
    }
}

static Stretch make_stretch(Workspace *ws, const Scheme *scheme, int trips) {
    return scheme->rows ? stretch_of_rows(ws, scheme, trips)
                        : stretch_by_planner(ws, scheme, trips);
}

static void append_code(Workspace *ws, Code *whole, const Code *part) {
    VEC_EACH (instruction, part->instructions)
        VEC_PUSH(ws, whole->instructions, *instruction);
}

// Its target is set later, by land_here.
static int add_test(Workspace *ws, LoopCode *code, uint64_t mask) {
    return VEC_PUSH(ws, code->blocks, (Block){.ending = END_TEST, .number = mask});
}

static void land_here(LoopCode *code, int test) {
    code->blocks.at[test].target = code->blocks.count;
}

static void add_remainder(Workspace *ws, const Scheme *scheme, LoopCode *code, int bit) {
    int test = add_test(ws, code, UINT64_C(1) << bit);
    Stretch stretch = make_stretch(ws, scheme, 1 << bit);
    Block block = {.entry = CLEAR_FLAGS, .trips = 1 << bit, .cuts = stretch.cuts};
    append_code(ws, &block.code, &stretch.start);
    append_code(ws, &block.code, &stretch.run);
    append_code(ws, &block.code, &stretch.finish);
    VEC_PUSH(ws, code->blocks, block);
    land_here(code, test);
}

static void add_main_loop(Workspace *ws, const Scheme *scheme, LoopCode *code, int unroll_bits) {
    if (unroll_bits)
        VEC_PUSH(ws, code->blocks, (Block){.ending = END_SHIFT, .number = (uint64_t)unroll_bits});
    int test = add_test(ws, code, UINT64_MAX);
    Stretch stretch = make_stretch(ws, scheme, 1 << unroll_bits);
    VEC_PUSH(ws, code->blocks, (Block){.entry = CLEAR_FLAGS, .code = stretch.start});
    const Block main = {.entry = stretch.invariant,
                        .code = stretch.run,
                        .trips = 1 << unroll_bits,
                        .cuts = stretch.cuts,
                        .ending = scheme->keeps_of ? END_JRCXZ : END_DEC,
                        .target = code->blocks.count};
    VEC_PUSH(ws, code->blocks, main);
    VEC_PUSH(ws, code->blocks, (Block){.entry = stretch.invariant, .code = stretch.finish});
    land_here(code, test);
}

// Lengths are often multiples of four, or of the main loop's, and then skip several tests at once.
static void add_remainders(Workspace *ws, const Scheme *scheme, LoopCode *code, int bits) {
    int skip_all = bits > 1 ? add_test(ws, code, (UINT64_C(1) << bits) - 1) : -1;
    int skip_two = bits > 3 ? add_test(ws, code, 3) : -1;
    for (int bit = 0; bit < bits; bit++) {
        if (bit == 2 && skip_two >= 0)
            land_here(code, skip_two);
        add_remainder(ws, scheme, code, bit);
    }
    if (skip_all >= 0)
        land_here(code, skip_all);
}

LoopCode *lay_out_loop(Workspace *ws, const Scheme *scheme, int unroll_bits) {
    LoopCode *code = NEW(ws, LoopCode);
    code->setting = scheme->setting;
    uint64_t most_trips = scheme->loop->most_trips;
    bool loops = most_trips >> unroll_bits > 1;
    add_remainders(ws, scheme, code, loops ? unroll_bits : 64 - __builtin_clzll(most_trips | 1));
    if (loops)
        add_main_loop(ws, scheme, code, unroll_bits);
    return code;
}
