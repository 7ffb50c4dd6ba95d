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
