// SPDX-License-Identifier: GPL-3.0-or-later
// What the flags hold while rows run, and the few instructions that put it there and take it out.
#include "loop/stretch.h"

typedef struct {
    Workspace *ws;
    const Scheme *scheme;
    Code *code;
} FlagWriter;

static void emit(const FlagWriter *writer, X86Op op, Gpr gpr, Operand source) {
    VEC_PUSH(writer->ws, writer->code->instructions,
             (Instruction){op, {register_operand(gpr), source}, 8, outside_sums(NO_VALUE)});
}

static Operand immediate(int64_t number) {
    return number_operand(OPERAND_IMMEDIATE, number);
}

// A register that no variable lives in, holding the number.
static Gpr scratch_with(const FlagWriter *writer, int64_t number) {
    GprSet free = writer->scheme->target.usable & ~gpr_bit(RDX);
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (writer->scheme->setting.home[variable] != NO_GPR)
            free &= ~gpr_bit(writer->scheme->setting.home[variable]);
    if (!free)
        refuse(writer->ws, "too few registers are free there");
    GprSet cheap = free & ~writer->scheme->target.costly;
    Gpr gpr = (Gpr)__builtin_ctz(cheap ? cheap : free);
    emit(writer, X86_MOV, gpr, immediate(number));
    return gpr;
}

static FlagUse use_of_flag(const Row *row, unsigned bit, Holding otherwise) {
    return bit ? (FlagUse){.holds = HOLDS_BIT, .variable = __builtin_ctz(bit)}
               : (FlagUse){.holds = otherwise, .variable = row->carry};
}

static Invariant invariant_of(const Scheme *scheme) {
    const Row *first = &scheme->rows->at[0];
    const Row *last = &scheme->rows->at[scheme->rows->count - 1];
    bool two_chains = scheme->pass_columns == 0;
    Invariant invariant = {.cf = use_of_flag(first, scheme->bit_in_cf, HOLDS_CARRY)};
    invariant.cf.is_inverted = two_chains && first->subtracts;
    if (two_chains || first != last)
        invariant.of = use_of_flag(last, last->bits & ~scheme->bit_in_cf,
                                   scheme->keeps_of ? HOLDS_CARRY : HOLDS_ZERO);
    return invariant;
}

// Adding all ones carries unless the other word is zero.
static void set_flag(const FlagWriter *writer, FlagUse use, X86Op addition) {
    if (use.holds != HOLDS_BIT && !use.is_inverted)
        return;
    Gpr ones = scratch_with(writer, -1);
    Gpr other = use.holds == HOLDS_BIT ? writer->scheme->setting.home[use.variable] : ones;
    if (use.holds == HOLDS_BIT && use.is_inverted)
        emit(writer, X86_LEA, other, (Operand){OPERAND_MEMORY, other, -1});
    emit(writer, addition, ones, register_operand(other));
}

static void settle_flag(const FlagWriter *writer, FlagUse use, X86Op addition) {
    Gpr home = writer->scheme->setting.home[use.variable];
    if (use.holds == HOLDS_BIT) {
        emit(writer, X86_MOV, home, immediate(use.is_inverted));
        emit(writer, use.is_inverted ? X86_SBB : addition, home,
             use.is_inverted ? immediate(0) : register_operand(home));
    } else if (use.is_inverted) {
        emit(writer, X86_SBB, home, immediate(-1));
    } else if (use.holds == HOLDS_CARRY) {
        emit(writer, addition, home,
             addition == X86_ADC ? immediate(0) : register_operand(scratch_with(writer, 0)));
    }
}

Stretch flags_of_rows(Workspace *ws, const Scheme *scheme) {
    const Invariant invariant = invariant_of(scheme);
    Stretch stretch = {.invariant = invariant};
    FlagWriter writer = {ws, scheme, &stretch.start};
    set_flag(&writer, invariant.of, X86_ADOX);
    set_flag(&writer, invariant.cf, invariant.of.holds == HOLDS_ANYTHING ? X86_ADD : X86_ADCX);
    writer.code = &stretch.finish;
    settle_flag(&writer, invariant.of, X86_ADOX);
    settle_flag(&writer, invariant.cf, X86_ADC);
    return stretch;
}
