// SPDX-License-Identifier: GPL-3.0-or-later
// What the operations mean, on numbers.
#include "ir/ir.h"

#include "support/word-size.h"

__extension__ typedef unsigned __int128 Wide;

void ir_compute(IrOp op, const uint64_t in[3], uint64_t imm, uint64_t out[2]) {
    Wide result = 0;
    switch (op) {
    case IR_ADD:
        result = (Wide)in[0] + in[1] + in[2];
        break;
    case IR_SUB:
        result = (Wide)in[0] - in[1] - in[2];
        break;
    case IR_MUL:
        result = (Wide)in[0] * in[1];
        break;
    case IR_AND:
        result = in[0] & in[1];
        break;
    case IR_OR:
        result = in[0] | in[1];
        break;
    case IR_XOR:
        result = in[0] ^ in[1];
        break;
    case IR_SHL:
        result = in[0] << imm;
        break;
    case IR_SHR:
        result = in[0] >> imm;
        break;
    case IR_SAR:
        result = (uint64_t)(word_as_signed(in[0]) >> imm);
        break;
    case IR_SHRD:
        result = ((Wide)in[1] << WORD_BITS | in[0]) >> imm;
        break;
    case IR_SELECT:
        result = in[0] & 1 ? in[1] : in[2];
        break;
    default:
        result = imm;
    }
    uint64_t high = (uint64_t)(result >> WORD_BITS);
    out[0] = (uint64_t)result & WORD_MAX;
    out[1] = (op == IR_SUB ? -high : high) & WORD_MAX;
}

void ir_evaluate(const Region *region, uint64_t *numbers) {
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (ir_is_access(node) || node->op == IR_INPUT || node->op == IR_SYMBOL ||
            node->op == IR_SECOND)
            continue;
        uint64_t in[3] = {0};
        uint64_t out[2];
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            in[i] = numbers[node->in[i]];
        ir_compute(node->op, in, node->imm, out);
        numbers[value] = out[0];
        if (ir_ops[node->op].results == 2)
            numbers[value + 1] = out[1];
    }
}

static uint64_t saturated_sum(const uint64_t *max) {
    Wide sum = (Wide)max[0] + max[1] + max[2];
    return sum > WORD_MAX ? WORD_MAX : (uint64_t)sum;
}

uint64_t ir_greatest_value(const Region *region, Value value, const uint64_t *earlier) {
    const Node *node = ir_node(region, value);
    const Node *first = node->op == IR_SECOND ? ir_node(region, node->in[0]) : node;
    uint64_t max[3] = {0};
    for (int i = 0; i < ir_ops[first->op].operands; i++)
        max[i] = earlier[first->in[i]];
    uint64_t out[2];
    switch (node->op) {
    case IR_CONST:
        return node->imm;
    case IR_SECOND:
        max[0] = first->op == IR_SUB ? 0 : max[0];
        ir_compute(first->op, max, 0, out);
        return out[1];
    case IR_ADD:
        return saturated_sum(max);
    case IR_SUB:
        return ir_is_const(region, node->in[0], 1) && max[1] <= 1 && !max[2] ? 1 : WORD_MAX;
    case IR_AND:
        return max[0] < max[1] ? max[0] : max[1];
    case IR_OR:
    case IR_XOR:
        return UINT64_MAX >> __builtin_clzll(max[0] | max[1] | 1);
    case IR_SELECT:
        return max[1] > max[2] ? max[1] : max[2];
    case IR_SHR:
        return max[0] >> node->imm;
    default:
        return WORD_MAX;
    }
}

uint64_t *ir_greatest_values(const Region *region) {
    uint64_t *max = NEW_ARRAY(region->ws, uint64_t, region->nodes.count);
    for (Value value = 0; value < region->nodes.count; value++)
        max[value] = ir_greatest_value(region, value, max);
    return max;
}

uint64_t ir_bound(const Region *region, Bounds *known, Value value) {
    while (known->count <= value) {
        uint64_t max = ir_greatest_value(region, known->count, known->at);
        VEC_PUSH(region->ws, *known, max);
    }
    return known->at[value];
}
