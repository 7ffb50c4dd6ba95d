// SPDX-License-Identifier: GPL-3.0-or-later
// Sums of half words keep their value when they are summed by whole words. small-words.sh also
// runs this at words of 8 bits, where accumulators overflow and every carry is likely.
#include "cases.h"
#include "ir/pieces.h"
#include "support/word-size.h"

enum {
    INPUTS = 4,
    MOST_LIMBS = 4,
    RUNS = 300
};

typedef struct {
    Region *region;
    Value halves[2 * INPUTS];
    int outputs;
} Builder;

static int joined_regions;

static Value plus(Region *region, Value a, IrOp op, Value b) {
    return ir_build(region, (Node){.op = op, .in = {a, b, ir_const(region, 0)}}).low;
}

// Mostly a half, in the ways that GCC scales one.
static Value any_addend(const Builder *builder) {
    Region *region = builder->region;
    Value half = ANY_OF(builder->halves);
    switch (random_below(16)) {
    case 0:
        return ir_shift(region, IR_SHL, half, 1 + random_below(2));
    case 1:
        return ir_mul(region, half, ir_const(region, (one_in(2) ? 3 : -UINT64_C(3)) & WORD_MAX))
            .low;
    case 2:
        return ir_bitwise(region, IR_XOR, half, ir_const(region, WORD_MAX));
    case 3:
        return ir_const(region, carry_heavy_word() & (one_in(4) ? WORD_MAX : LOW_HALF));
    case 4:
        return ir_bitwise(region, IR_AND, half, ir_const(region, 1));
    default:
        return half;
    }
}

// Most limbs hold both halves of a word, as the low part of a product does.
static Value any_column(const Builder *builder, Value carry, int index, IrOp first,
                        bool is_signed) {
    Value column = one_in(8) ? carry : plus(builder->region, carry, first, builder->halves[index]);
    for (int count = random_below(WORD_BITS < 64 ? 3 : 8); count > 0; count--)
        column = plus(builder->region, column, is_signed && one_in(2) ? IR_SUB : IR_ADD,
                      any_addend(builder));
    return column;
}

static void output(Builder *builder, Value value) {
    static const Gpr registers[] = {RAX, RCX, RDX, RBX, RBP, RSI, RDI, R8, R9, R10};
    builder->region->outputs[registers[builder->outputs++]] = value;
}

static void add_number(Builder *builder, Value lower, int limbs, bool is_signed) {
    static const IrOp joins[] = {IR_OR, IR_ADD, IR_XOR};
    Region *region = builder->region;
    const IrOp first = is_signed && one_in(3) ? IR_SUB : IR_ADD;
    for (int limb = 0; limb < limbs; limb++) {
        IrOp shift = is_signed != one_in(20) ? IR_SAR : IR_SHR;
        Value upper = any_column(builder, ir_shift(region, shift, lower, HALF_BITS), 2 * limb + 1,
                                 first, is_signed);
        output(builder, plus(region, ir_truncate(region, lower, HALF_BITS), ANY_OF(joins),
                             ir_shift(region, IR_SHL, upper, HALF_BITS)));
        lower = ir_shift(region, shift, upper, HALF_BITS);
        if (limb + 1 < limbs)
            lower = any_column(builder, lower, 2 * limb + 2, first, is_signed);
    }
    if (!one_in(4))
        output(builder, lower);
}

static Region *random_numbers(Workspace *ws) {
    Builder builder = {.region = region_new(ws)};
    for (int i = 0; i < INPUTS; i++) {
        Value word = ir_leaf(builder.region, IR_INPUT, i);
        builder.halves[2 * i] = ir_truncate(builder.region, word, HALF_BITS);
        builder.halves[2 * i + 1] = ir_shift(builder.region, IR_SHR, word, HALF_BITS);
    }
    bool is_signed = !one_in(3);
    Value lowest = any_column(&builder, ir_const(builder.region, 0), 0, IR_ADD, is_signed);
    // Two numbers may start from one column.
    for (int numbers = 1 + one_in(4); numbers > 0; numbers--)
        add_number(&builder, lowest, 2 + random_below(MOST_LIMBS - 1), is_signed);
    return builder.region;
}

static const uint64_t *evaluated(const Region *region, const uint64_t *inputs) {
    uint64_t *numbers = NEW_ARRAY(region->ws, uint64_t, region->nodes.count);
    for (Value value = 0; value < region->nodes.count; value++)
        if (ir_node(region, value)->op == IR_INPUT)
            numbers[value] = inputs[ir_node(region, value)->imm];
    ir_evaluate(region, numbers);
    return numbers;
}

static uint64_t any_half(void) {
    const uint64_t usual[] = {0, 1, LOW_HALF, LOW_HALF, random_word() & LOW_HALF};
    return ANY_OF(usual);
}

static void check_numbers(void *argument) {
    Trial *trial = argument;
    const Region *before = trial->subject = ir_rebuild(random_numbers(trial->ws), NULL, NULL);
    const Region *after = join_pieces(before);
    joined_regions += after != before;
    for (int run = 0; run < RUNS && after != before; run++) {
        uint64_t inputs[INPUTS];
        for (int i = 0; i < INPUTS; i++)
            inputs[i] = any_half() << HALF_BITS | any_half();
        const uint64_t *old = evaluated(before, inputs);
        const uint64_t *new = evaluated(after, inputs);
        for (int gpr = 0; gpr < GPR_COUNT; gpr++)
            if (before->outputs[gpr] != NO_VALUE &&
                old[before->outputs[gpr]] != new[after->outputs[gpr]])
                refuse(trial->ws, "%s changes", gpr_name(gpr, 8));
    }
}

int main(void) {
    check_property("random sums of half words", 3000, check_numbers);
    expect("many of them are joined", joined_regions > 1000);
    return 0;
}
