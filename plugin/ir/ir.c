// SPDX-License-Identifier: GPL-3.0-or-later
// Building regions: folding, value numbering and the aliasing relation.
#include "ir/ir.h"

#include "support/word-size.h"

#include <stdlib.h>

const IrOpInfo ir_ops[IR_OP_COUNT] = {
#define IR_OP(name, text, operands, results, immediate) {text, operands, results, immediate},
#include "ir/ops.def"
#undef IR_OP
};

// Leaves room for the access itself within a 32-bit displacement.
enum {
    LARGEST_OFFSET = 1 << 30
};

Region *region_new(Workspace *ws) {
    Region *region = NEW(ws, Region);
    region->ws = ws;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        region->outputs[gpr] = NO_VALUE;
    return region;
}

Region *region_copy(Workspace *ws, const Region *region) {
    Region *copy = region_new(ws);
    VEC_EACH (node, region->nodes)
        if (node->op != IR_SECOND)
            ir_append(copy, *node);
    VEC_EACH (pair, region->distinct)
        ir_declare_distinct(copy, pair->first, pair->second);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        copy->outputs[gpr] = region->outputs[gpr];
    return copy;
}

static Entry *numbering_entry(Region *region, const Node *node) {
    uint64_t key[5] = {node->op, node->imm};
    for (int i = 0; i < ir_ops[node->op].operands; i++)
        key[2 + i] = (uint64_t)node->in[i];
    return table_entry(region->ws, &region->numbering, key, 5);
}

static ValuePair results_of(IrOp op, Value value) {
    return (ValuePair){value, ir_ops[op].results == 2 ? value + 1 : NO_VALUE};
}

ValuePair ir_append(Region *region, Node node) {
    Value value = VEC_PUSH(region->ws, region->nodes, node);
    if (ir_ops[node.op].results == 2)
        VEC_PUSH(region->ws, region->nodes,
                 (Node){.op = IR_SECOND, .in = {value}, .line = node.line});
    if (!ir_is_access(&node))
        numbering_entry(region, &node)->value = value;
    return results_of(node.op, value);
}

bool ir_is_const(const Region *region, Value value, uint64_t number) {
    return ir_node(region, value)->op == IR_CONST && ir_node(region, value)->imm == number;
}

bool ir_may_join(const Region *region, const Node *node) {
    return node->op == IR_OR || node->op == IR_XOR ||
           (node->op == IR_ADD && ir_is_const(region, node->in[2], 0));
}

// Commuting operands are ordered: variables by age, then constants, then zeros.
static void order_operands(const Region *region, Value *first, Value *second) {
    int ranks[2];
    for (int i = 0; i < 2; i++) {
        const Node *node = ir_node(region, i ? *second : *first);
        ranks[i] = node->op != IR_CONST ? 0 : node->imm ? 1 : 2;
    }
    if (ranks[0] > ranks[1] || (ranks[0] == ranks[1] && *first > *second)) {
        Value swapped = *first;
        *first = *second;
        *second = swapped;
    }
}

static void commute(const Region *region, Node *node) {
    Value *in = node->in;
    if (node->op == IR_ADD)
        order_operands(region, &in[0], &in[1]);
    if (node->op == IR_ADD || node->op == IR_SUB)
        order_operands(region, &in[1], &in[2]);
    if (node->op == IR_ADD || node->op == IR_MUL || ir_is_bitwise(node->op))
        order_operands(region, &in[0], &in[1]);
}

static const ValuePair NOT_FOLDED = {NO_VALUE, NO_VALUE};

static ValuePair fold_constants(Region *region, const Node *node) {
    const IrOpInfo *info = &ir_ops[node->op];
    uint64_t in[3] = {0};
    uint64_t out[2];
    for (int i = 0; i < info->operands; i++) {
        if (ir_node(region, node->in[i])->op != IR_CONST)
            return NOT_FOLDED;
        in[i] = ir_node(region, node->in[i])->imm;
    }
    ir_compute(node->op, in, node->imm, out);
    Value low = ir_const(region, out[0]);
    return (ValuePair){low, info->results == 2 ? ir_const(region, out[1]) : NO_VALUE};
}

static bool is_plain_subtraction_from(const Region *region, Value value, Value minuend) {
    const Node *node = ir_node(region, value);
    return node->op == IR_SUB && node->in[0] == minuend && ir_is_const(region, node->in[2], 0);
}

static ValuePair fold_subtraction(Region *region, const Value *in) {
    // This is how sbb makes a mask.
    if (in[0] == in[1] && ir_node(region, in[0])->op != IR_CONST) {
        Value zero = ir_const(region, 0);
        return ir_sub(region, zero, in[2], zero);
    }
    if (ir_is_const(region, in[1], 0) && ir_is_const(region, in[2], 0))
        return (ValuePair){in[0], in[2]};
    // (a + b + c) - b - c is a, and borrows exactly what the addition carried.
    const Node *sum = ir_node(region, in[0]);
    for (int b = 0; b < 3 && sum->op == IR_ADD; b++)
        for (int c = 0; c < 3; c++)
            if (b != c && sum->in[b] == in[1] && sum->in[c] == in[2])
                return (ValuePair){sum->in[3 - b - c], in[0] + 1};
    if (!ir_is_const(region, in[2], 0))
        return NOT_FOLDED;
    if (in[0] == in[1])
        return (ValuePair){in[2], in[2]};
    // a - (a - b) is b, and borrows exactly when a - b did.
    if (is_plain_subtraction_from(region, in[1], in[0]))
        return (ValuePair){ir_node(region, in[1])->in[1], in[1] + 1};
    return NOT_FOLDED;
}

static bool keeps_all_of_shift(const Region *region, Value shifted, Value mask) {
    const Node *shift = ir_node(region, shifted);
    return shift->op == IR_SHR && ir_is_const(region, mask, WORD_MAX >> shift->imm);
}

// RTL spells a double shift as two shifts that are joined.
static Value double_shift(Region *region, const Value *in) {
    for (int side = 0; side < 2; side++) {
        const Node right = *ir_node(region, in[side]);
        const Node left = *ir_node(region, in[!side]);
        if (right.op == IR_SHR && left.op == IR_SHL && right.imm + left.imm == WORD_BITS)
            return ir_shrd(region, right.in[0], left.in[0], (int)right.imm);
    }
    return NO_VALUE;
}

static Value fold_one_result(Region *region, const Node *node) {
    const Value *in = node->in;
    if (ir_ops[node->op].immediate == IMM_COUNT && node->imm == 0)
        return in[0];
    switch (node->op) {
    case IR_AND:
    case IR_OR: {
        uint64_t neutral = node->op == IR_AND ? WORD_MAX : 0;
        if (in[0] == in[1] || ir_is_const(region, in[1], neutral))
            return in[0];
        if (node->op == IR_AND && keeps_all_of_shift(region, in[0], in[1]))
            return in[0];
        if (ir_is_const(region, in[1], neutral ^ WORD_MAX))
            return in[1];
        return node->op == IR_OR ? double_shift(region, in) : NO_VALUE;
    }
    case IR_XOR:
        if (in[0] == in[1])
            return ir_const(region, 0);
        return ir_is_const(region, in[1], 0) ? in[0] : NO_VALUE;
    case IR_SHRD:
        if (ir_is_const(region, in[1], 0))
            return ir_shift(region, IR_SHR, in[0], (int)node->imm);
        if (ir_is_const(region, in[0], 0))
            return ir_shift(region, IR_SHL, in[1], WORD_BITS - (int)node->imm);
        return NO_VALUE;
    case IR_SELECT:
        if (ir_node(region, in[0])->op == IR_CONST)
            return ir_node(region, in[0])->imm & 1 ? in[1] : in[2];
        return in[1] == in[2] ? in[1] : NO_VALUE;
    default:
        return NO_VALUE;
    }
}

// Every rule gives an existing value, a constant or a node with fewer or older operands, so folding
// ends.
static ValuePair fold(Region *region, const Node *node) {
    const Value *in = node->in;
    ValuePair constant = fold_constants(region, node);
    if (constant.low != NO_VALUE)
        return constant;
    switch (node->op) {
    case IR_ADD:
        return ir_is_const(region, in[1], 0) ? (ValuePair){in[0], in[1]} : NOT_FOLDED;
    case IR_SUB:
        return fold_subtraction(region, in);
    case IR_MUL:
        if (ir_is_const(region, in[1], 0))
            return (ValuePair){in[1], in[1]};
        return ir_is_const(region, in[1], 1) ? (ValuePair){in[0], ir_const(region, 0)} : NOT_FOLDED;
    default:
        return (ValuePair){fold_one_result(region, node), NO_VALUE};
    }
}

ValuePair ir_build(Region *region, Node node) {
    node.line = region->line;
    if (ir_is_access(&node))
        return ir_append(region, node);
    if (ir_ops[node.op].operands > 0) {
        commute(region, &node);
        ValuePair folded = fold(region, &node);
        if (folded.low != NO_VALUE)
            return folded;
    }
    Value known = numbering_entry(region, &node)->value;
    return known != NO_VALUE ? results_of(node.op, known) : ir_append(region, node);
}

Value ir_const(Region *region, uint64_t number) {
    return ir_build(region, (Node){.op = IR_CONST, .imm = number}).low;
}

Value ir_leaf(Region *region, IrOp op, int number) {
    return ir_build(region, (Node){.op = op, .imm = (uint64_t)number}).low;
}

ValuePair ir_add(Region *region, Value a, Value b, Value carry) {
    return ir_build(region, (Node){.op = IR_ADD, .in = {a, b, carry}});
}

ValuePair ir_sub(Region *region, Value a, Value b, Value borrow) {
    return ir_build(region, (Node){.op = IR_SUB, .in = {a, b, borrow}});
}

ValuePair ir_mul(Region *region, Value a, Value b) {
    return ir_build(region, (Node){.op = IR_MUL, .in = {a, b}});
}

Value ir_bitwise(Region *region, IrOp op, Value a, Value b) {
    return ir_build(region, (Node){.op = op, .in = {a, b}}).low;
}

Value ir_shift(Region *region, IrOp op, Value a, int count) {
    return ir_build(region, (Node){.op = op, .in = {a}, .imm = (uint64_t)count}).low;
}

Value ir_shrd(Region *region, Value low, Value high, int count) {
    return ir_build(region, (Node){.op = IR_SHRD, .in = {low, high}, .imm = (uint64_t)count}).low;
}

Value ir_select(Region *region, Value condition, Value odd, Value even) {
    return ir_build(region, (Node){.op = IR_SELECT, .in = {condition, odd, even}}).low;
}

Value ir_truncate(Region *region, Value a, int bits) {
    return ir_bitwise(region, IR_AND, a, ir_const(region, UINT64_MAX >> (64 - bits)));
}

Value ir_inverted(Region *region, Value bit) {
    Value one = ir_const(region, 1);
    return ir_sub(region, one, bit, ir_const(region, 0)).low;
}

Value ir_inverted_if(Region *region, bool inverts, Value bit) {
    return inverts ? ir_inverted(region, bit) : bit;
}

Value ir_total(Region *into, const Value *renamed, uint64_t constant, const SignedValue *terms,
               int count) {
    Value zero = ir_const(into, 0);
    Value sum = ir_const(into, constant);
    for (int subtracts = 0; subtracts < 2; subtracts++)
        for (const SignedValue *term = terms; term < terms + count; term++)
            if (term->is_subtracted == subtracts)
                sum = (subtracts ? ir_sub : ir_add)(into, sum, renamed[term->value], zero).low;
    return sum;
}

static Node access_node(IrOp op, Address address, int size, int group, Value stored) {
    return (Node){.op = op,
                  .in = {address.base, stored},
                  .imm = (uint64_t)address.offset,
                  .size = size,
                  .group = group};
}

Value ir_load(Region *region, Address address, int size, int group) {
    return ir_build(region, access_node(IR_LOAD, address, size, group, NO_VALUE)).low;
}

void ir_store(Region *region, Address address, int size, int group, Value stored) {
    ir_build(region, access_node(IR_STORE, address, size, group, stored));
}

Address ir_address(const Region *region, Value pointer) {
    Address address = {pointer, 0};
    for (;;) {
        const Node *node = ir_node(region, address.base);
        if ((node->op != IR_ADD && node->op != IR_SUB) || !ir_is_const(region, node->in[2], 0) ||
            ir_node(region, node->in[1])->op != IR_CONST)
            return address;
        uint64_t addend = ir_node(region, node->in[1])->imm;
        int64_t offset =
            (int64_t)((uint64_t)address.offset + (node->op == IR_ADD ? addend : -addend));
        if (offset < -LARGEST_OFFSET || offset > LARGEST_OFFSET)
            return address;
        address = (Address){node->in[0], offset};
    }
}

static GroupPair pair_of(int group, int other) {
    return (GroupPair){min_int(group, other), max_int(group, other)};
}

static int compare_pairs(const void *left, const void *right) {
    const GroupPair *a = left;
    const GroupPair *b = right;
    return a->first != b->first ? a->first - b->first : a->second - b->second;
}

// The pairs are kept sorted: with many globals there are far more of them than accesses.
void ir_declare_distinct(Region *region, int group, int other) {
    const GroupPair pair = pair_of(group, other);
    int place = VEC_PUSH(region->ws, region->distinct, pair);
    GroupPair *pairs = region->distinct.at;
    for (; place > 0 && compare_pairs(&pairs[place - 1], &pair) > 0; place--)
        pairs[place] = pairs[place - 1];
    pairs[place] = pair;
}

bool ir_are_distinct(const Region *region, int group, int other) {
    const GroupPair pair = pair_of(group, other);
    return region->distinct.count &&
           bsearch(&pair, region->distinct.at, (size_t)region->distinct.count, sizeof pair,
                   compare_pairs);
}

bool ir_may_alias(const Region *region, Value access, Value other) {
    const Node *a = ir_node(region, access);
    const Node *b = ir_node(region, other);
    if (a->in[0] == b->in[0])
        return (int64_t)a->imm < (int64_t)b->imm + b->size &&
               (int64_t)b->imm < (int64_t)a->imm + a->size;
    return !ir_are_distinct(region, a->group, b->group);
}
