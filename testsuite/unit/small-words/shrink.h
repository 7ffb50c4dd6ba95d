// SPDX-License-Identifier: GPL-3.0-or-later
// Regions of 64-bit words, brought down to small words and a few inputs.
#ifndef UNIT_SMALL_WORDS_SHRINK_H
#define UNIT_SMALL_WORDS_SHRINK_H

#include "ir/ir.h"
#include "support/word-size.h"

// Its first values are the inputs.
static inline Region *region_with_inputs(Workspace *ws, int inputs) {
    Region *region = region_new(ws);
    for (int i = 0; i < inputs; i++)
        ir_leaf(region, IR_INPUT, i);
    return region;
}

// Both keep the shape of masks, and of shifts that complement each other.
static inline uint64_t small_constant(uint64_t number) {
    return number >> 62 << (WORD_BITS - 2) | (number & WORD_MAX >> 2);
}

static inline uint64_t small_count(uint64_t count) {
    return count < 32 ? 1 : count == 32 ? WORD_BITS / 2 : WORD_BITS - 1;
}

static inline Region *shrunk(const Region *large, int inputs) {
    Region *region = region_with_inputs(large->ws, inputs);
    Value *renamed = NEW_ARRAY(large->ws, Value, large->nodes.count + 1);
    for (Value value = 0; value < large->nodes.count; value++) {
        Node node = *ir_node(large, value);
        if (node.op == IR_INPUT || node.op == IR_SYMBOL || ir_is_access(&node)) {
            renamed[value] = value % inputs;
        } else if (node.op != IR_SECOND) {
            for (int i = 0; i < ir_ops[node.op].operands; i++)
                node.in[i] = renamed[node.in[i]];
            if (node.imm)
                node.imm = node.op == IR_CONST ? small_constant(node.imm) : small_count(node.imm);
            ValuePair results = ir_append(region, node);
            renamed[value] = results.low;
            renamed[value + 1] = results.high;
        }
    }
    if (large->outputs[RAX] != NO_VALUE)
        region->outputs[RAX] = renamed[large->outputs[RAX]];
    return region;
}

#endif
