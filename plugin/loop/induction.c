// SPDX-License-Identifier: GPL-3.0-or-later
// The induction is over the blocks that a run passes. Its hypothesis is that, on entering a block,
// memory is as the source has it after some number of trips, and the block's invariant gives the
// source's variables at that point. The step runs the block beside as many trips as it claims, and
// shows the invariant of each successor. counting.c shows that the claims add up.
#include "loop/induction.h"

#include "algebra/bounds.h"
#include "check/machine.h"
#include "check/validate.h"
#include "loop/counting.h"

enum {
    MOST_TRIPS_IN_A_BLOCK = 64
};

typedef struct {
    Workspace *ws;
    const Loop *loop;
    const LoopCode *code;
    InstructionSets sets;
    int block; // the one being proved
} Induction;

static const Invariant NOTHING_PENDING = {{.holds = HOLDS_ANYTHING}, {.holds = HOLDS_ANYTHING}};

static bool is_pending(FlagUse use) {
    return use.holds == HOLDS_CARRY || use.holds == HOLDS_BIT;
}

static bool is_variable(const Loop *loop, int variable) {
    return variable >= 0 && variable < MOST_VARIABLES && loop_has_variable(loop, variable);
}

// The proof takes symbols for its own unknowns, and has a value only for a variable.
static void check_body(Workspace *ws, const Loop *loop) {
    VEC_EACH (node, loop->body->nodes)
        if (node->op == IR_SYMBOL || (node->op == IR_INPUT && !is_variable(loop, (int)node->imm)))
            refuse(ws, "a trip reads something that is no variable");
}

static void check_setting(Workspace *ws, const Loop *loop, const Setting *setting) {
    GprSet taken = gpr_bit(COUNTER) | gpr_bit(RSP);
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        Gpr home = setting->home[variable];
        if (!loop_has_variable(loop, variable))
            continue;
        if (home < 0 || home >= GPR_COUNT || gpr_in(taken, home))
            refuse(ws, "variable %d has no register of its own", variable);
        taken |= gpr_bit(home);
    }
    // A gap is tested on entry, so it holds later only if its pointers move together.
    VEC_EACH (gap, setting->gaps)
        if (!is_variable(loop, gap->stored) || !is_variable(loop, gap->loaded) ||
            !loop_step(loop, gap->stored) ||
            loop_step(loop, gap->stored) != loop_step(loop, gap->loaded))
            refuse(ws, "a gap lies between pointers that do not move together");
}

static void check_hints(Workspace *ws, const Loop *loop, const LoopCode *code) {
    VEC_EACH (block, code->blocks) {
        const FlagUse uses[] = {block->entry.cf, block->entry.of};
        for (int i = 0; i < 2; i++)
            if ((is_pending(uses[i]) && !is_variable(loop, uses[i].variable)) ||
                (block == code->blocks.at && uses[i].holds != HOLDS_ANYTHING))
                refuse(ws, "an invariant says of a flag what cannot be so");
        for (int i = 0; i < 2; i++)
            if (uses[i].holds == HOLDS_BIT &&
                (!gpr_in(loop->bits, uses[i].variable) ||
                 (is_pending(uses[!i]) && uses[!i].variable == uses[i].variable)))
                refuse(ws, "an invariant keeps more than a bit in a flag");
        if (block->trips < 0 || block->trips > MOST_TRIPS_IN_A_BLOCK)
            refuse(ws, "a block claims %d trips", block->trips);
    }
}

static Value inverted_if_so(Region *region, FlagUse use, Value bit) {
    return use.is_inverted ? ir_sub(region, ir_const(region, 1), bit, ir_const(region, 0)).low
                           : bit;
}

// What the flag holds of the variable.
static Value share_of(Region *region, FlagUse use, Value flag, int variable) {
    return is_pending(use) && use.variable == variable ? inverted_if_so(region, use, flag)
                                                       : ir_const(region, 0);
}

static bool is_in_a_flag(Invariant invariant, int variable) {
    return (invariant.cf.holds == HOLDS_BIT && invariant.cf.variable == variable) ||
           (invariant.of.holds == HOLDS_BIT && invariant.of.variable == variable);
}

static Value variable_on_entry(const Induction *induction, Region *region, int variable) {
    return loop_input(induction->loop, region, variable, induction->code->setting.home[variable]);
}

static Value flag_on_entry(const Induction *induction, Region *region, FlagUse use, int number) {
    if (use.holds == HOLDS_BIT)
        return inverted_if_so(region, use, variable_on_entry(induction, region, use.variable));
    if (use.holds == HOLDS_CARRY)
        return ir_truncate(region, ir_leaf(region, IR_SYMBOL, GPR_COUNT + number), 1);
    return use.holds == HOLDS_ZERO ? ir_const(region, 0) : NO_VALUE;
}

// The invariant is an equation of integers, so taking the shares from the variable cannot borrow.
// With the variable as the unknown, and not its home, the source's bounds carry over to the code.
static Value home_on_entry(Proof *proof, Value variable, Value cf_share, Value of_share) {
    Algebra *algebra = proof->normal->algebra;
    Form *rest = normal_word(proof->normal, variable)->form;
    rest = form_plus(algebra, rest, -1, normal_word(proof->normal, cf_share)->form);
    rest = form_plus(algebra, rest, -1, normal_word(proof->normal, of_share)->form);
    form_narrow(algebra, rest, 0, UINT64_MAX);
    ValuePair difference = ir_sub(proof->region, variable, cf_share, of_share);
    VEC_PUSH(proof->ws, proof->assumed_zero, difference.high);
    return difference.low;
}

static MachineState assume_invariant(const Induction *induction, Proof *proof, Invariant entry) {
    Region *region = proof->region;
    MachineState state = {.cf = flag_on_entry(induction, region, entry.cf, 0),
                          .of = flag_on_entry(induction, region, entry.of, 1)};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        state.registers[gpr] = ir_leaf(region, IR_SYMBOL, gpr);
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        if (!loop_has_variable(induction->loop, variable) || is_in_a_flag(entry, variable))
            continue;
        Value whole = variable_on_entry(induction, region, variable);
        Value cf_share = share_of(region, entry.cf, state.cf, variable);
        state.registers[induction->code->setting.home[variable]] =
            home_on_entry(proof, whole, cf_share, share_of(region, entry.of, state.of, variable));
    }
    return state;
}

// counting.c shows that a dec finds the counter positive, and so does not overflow.
static void end_block(Region *region, Ending ending, MachineState *state) {
    if (ending == END_SHIFT)
        state->cf = state->of = NO_VALUE;
    if (ending == END_TEST)
        state->cf = ir_const(region, 0);
    if (ending == END_TEST || ending == END_DEC)
        state->of = ir_const(region, 0);
}

static void claim_flag(Proof *proof, FlagUse use, Value flag, const char *name) {
    if (use.holds != HOLDS_ANYTHING && flag == NO_VALUE)
        refuse(proof->ws, "%s is undefined at its end", name);
    if (use.holds == HOLDS_ZERO)
        proof_claim(proof, flag, ir_const(proof->region, 0), name);
}

static void claim_invariant(const Induction *induction, Proof *proof, const MachineState *state,
                            int successor) {
    const LoopCode *code = induction->code;
    Invariant wanted =
        successor < code->blocks.count ? code->blocks.at[successor].entry : NOTHING_PENDING;
    Region *region = proof->region;
    claim_flag(proof, wanted.cf, state->cf, "CF");
    claim_flag(proof, wanted.of, state->of, "OF");
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        if (!loop_has_variable(induction->loop, variable))
            continue;
        Gpr home = code->setting.home[variable];
        Value cf_share = share_of(region, wanted.cf, state->cf, variable);
        Value rest = is_in_a_flag(wanted, variable) ? ir_const(region, 0) : state->registers[home];
        ValuePair total =
            ir_add(region, rest, cf_share, share_of(region, wanted.of, state->of, variable));
        proof_claim(proof, total.low, proof->source->outputs[home], gpr_name(home, 8));
        proof_claim(proof, total.high, ir_const(region, 0), "the overflow of a carry word");
    }
}

static void prove_block(void *argument) {
    const Induction *induction = argument;
    Workspace *ws = induction->ws;
    const Block *block = &induction->code->blocks.at[induction->block];
    const Target any_but_counter = {.usable = ~gpr_bit(COUNTER), .sets = induction->sets};
    check_well_formed(ws, &any_but_counter, &block->code);
    VEC_EACH (instruction, block->code.instructions) {
        Effect effect = instruction_effect(instruction);
        if (gpr_in(effect.reads | effect.address, COUNTER))
            refuse(ws, "it reads the counter");
    }

    const Region *source =
        loop_unroll(ws, induction->loop, &induction->code->setting, block->trips);
    Proof *proof = proof_new(ws, source, block->cuts, &block->code);
    MachineState state = machine_run_from(proof, assume_invariant(induction, proof, block->entry));
    end_block(proof->region, block->ending, &state);
    claim_invariant(induction, proof, &state, induction->block + 1);
    if (block_jumps(block))
        claim_invariant(induction, proof, &state, block->target);
    proof_settle(proof);
}

static void check_structure(void *argument) {
    const Induction *induction = argument;
    check_body(induction->ws, induction->loop);
    check_setting(induction->ws, induction->loop, &induction->code->setting);
    check_hints(induction->ws, induction->loop, induction->code);
    check_counting(induction->ws, induction->code, induction->loop->most_trips);
}

const char *validate_loop(const Loop *loop, const LoopCode *code, InstructionSets sets) {
    Workspace *lasting = loop->body->ws;
    Induction induction = {workspace_child(lasting), loop, code, sets, 0};
    const char *complaint = attempt(induction.ws, check_structure, &induction);
    for (; !complaint && induction.block < code->blocks.count; induction.block++) {
        complaint = attempt(induction.ws, prove_block, &induction);
        if (complaint)
            complaint = workspace_format(lasting, "in block %d, %s", induction.block, complaint);
        workspace_empty(induction.ws);
    }
    return complaint;
}
