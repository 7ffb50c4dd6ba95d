// SPDX-License-Identifier: GPL-3.0-or-later
// With words of 4 bits, all that the normal form says of a region holds for every input.
#define WORD_BITS 4
#include "../evaluation.h"
#include "../random-region.h"
#include "shrink.h"

enum {
    MOST_INPUTS = 3
};

static void check_every_input(Trial *trial, const Region *region, int inputs) {
    trial->subject = region;
    Evaluation evaluation = start_evaluation(trial->ws, region);
    uint64_t *numbers = NEW_ARRAY(trial->ws, uint64_t, region->nodes.count);
    for (uint64_t digits = 0; digits >> inputs * WORD_BITS == 0; digits++) {
        for (int i = 0; i < inputs; i++)
            numbers[i] = digits >> i * WORD_BITS & WORD_MAX;
        ir_evaluate(region, numbers);
        check_numbers(&evaluation, numbers);
    }
}

static void check_random_region(Trial *trial, int inputs) {
    const Region *large = random_region(trial->ws, trial->number % 2 ? 6 : 16);
    check_every_input(trial, shrunk(large, inputs), inputs);
}

static void check_with_two_inputs(void *trial) {
    check_random_region(trial, 2);
}

static void check_with_three_inputs(void *trial) {
    check_random_region(trial, MOST_INPUTS);
}

// One operation with each count, on every choice of two inputs, a constant, and either a carry or
// an input that the constant masks.
static void check_operation(void *argument) {
    Trial *trial = argument;
    IrOp op = (IrOp)(trial->number % IR_OP_COUNT);
    const IrOpInfo *info = &ir_ops[op];
    if (!info->operands || info->immediate == IMM_OFFSET || op == IR_SECOND)
        return;
    Region *region = region_with_inputs(trial->ws, 2);
    int variant = trial->number / IR_OP_COUNT;
    Value constant = ir_const(region, (uint64_t)variant & WORD_MAX);
    Value bounded = variant >> WORD_BITS & 1 ? ir_bitwise(region, IR_AND, 0, constant)
                                             : ir_add(region, 0, 1, ir_const(region, 0)).high;
    const Value pool[] = {0, 1, bounded, constant};
    for (int count = 1; count < (info->immediate == IMM_COUNT ? WORD_BITS : 2); count++)
        for (int choice = 0; choice < 1 << 2 * info->operands; choice++)
            ir_append(region,
                      (Node){.op = op,
                             .in = {pool[choice & 3], pool[choice >> 2 & 3], pool[choice >> 4]},
                             .imm = info->immediate == IMM_COUNT ? (uint64_t)count : 0});
    check_every_input(trial, region, 2);
}

int main(void) {
    uint64_t sum[2];
    ir_compute(IR_ADD, (uint64_t[3]){15, 1}, 0, sum);
    expect("the core's words are small", sum[0] == 0 && sum[1] == 1);
    check_property("each operation, with each constant", IR_OP_COUNT * 32, check_operation);
    check_property("random regions of two inputs", 2000, check_with_two_inputs);
    check_property("random regions of three inputs", 100, check_with_three_inputs);
    return 0;
}
