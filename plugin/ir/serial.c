// SPDX-License-Identifier: GPL-3.0-or-later
#include "ir/serial.h"

#include "support/word-size.h"

enum {
    MOST_STATES = 64
};

// The carry of each node, in two bits.
typedef uint64_t SerialState;

typedef struct {
    int count;
    SerialState at[MOST_STATES];
} States;

typedef struct {
    Cone cone;                  // with its one-bit leaves made constants
    bool is_serial[CONE_NODES]; // each bit follows from the same and lower bits of the leaves
    bool is_final[CONE_NODES];  // all of it follows from the top bits and carries of serial nodes
    int first, second;
} SerialMachine;

static bool is_top_bit(const Node *node) {
    return (node->op == IR_SHR || node->op == IR_SAR) && node->imm == TOP_BIT;
}

bool cone_can_hold(const Node *node) {
    IrOp op = node->op;
    return ir_is_bitwise(op) || op == IR_ADD || op == IR_SUB || op == IR_SECOND ||
           op == IR_SELECT || op == IR_CONST || is_top_bit(node);
}

static void classify(SerialMachine *machine, int index) {
    const Node *node = &machine->cone.nodes[index];
    bool serial = true;
    bool final = node->op != IR_INPUT;
    for (int i = 0; i < ir_ops[node->op].operands; i++) {
        serial &= machine->is_serial[node->in[i]];
        final &= machine->is_final[node->in[i]];
    }
    machine->is_final[index] = final || (serial && (node->op == IR_SECOND || is_top_bit(node)));
    machine->is_serial[index] =
        serial && (node->op == IR_INPUT || node->op == IR_CONST || node->op == IR_ADD ||
                   node->op == IR_SUB || ir_is_bitwise(node->op));
}

static uint64_t carry_in(SerialState state, int index) {
    return state >> 2 * index & 3;
}

// Works out one bit of every serial node. `inputs` has a bit for each leaf.
static SerialState step(const SerialMachine *machine, SerialState state, unsigned inputs,
                        int position, uint64_t *bits) {
    SerialState next = 0;
    for (int index = 0; index < machine->cone.count; index++) {
        const Node *node = &machine->cone.nodes[index];
        if (!machine->is_serial[index])
            continue;
        uint64_t in[3] = {0};
        uint64_t out[2];
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            in[i] = bits[node->in[i]];
        if (node->op == IR_INPUT) {
            out[0] = inputs & node->imm >> position;
            inputs >>= 1;
        } else if (node->op == IR_ADD || node->op == IR_SUB) {
            in[2] += carry_in(state, index);
            ir_compute(node->op, in, 0, out);
            int64_t carry = word_as_signed(out[0]) >> 1;
            next |= (SerialState)(node->op == IR_ADD ? carry : -carry) << 2 * index;
        } else {
            ir_compute(node->op, in, node->imm >> position, out);
        }
        bits[index] = out[0] & 1;
    }
    return next;
}

static uint64_t compute(const Cone *cone, int index, const uint64_t *numbers) {
    bool is_second = cone->nodes[index].op == IR_SECOND;
    const Node *node = &cone->nodes[is_second ? cone->nodes[index].in[0] : index];
    uint64_t in[3] = {0};
    uint64_t out[2];
    for (int i = 0; i < ir_ops[node->op].operands; i++)
        in[i] = numbers[node->in[i]];
    ir_compute(node->op, in, node->imm, out);
    return out[is_second];
}

void cone_evaluate(const Cone *cone, uint64_t numbers[CONE_NODES]) {
    for (int index = 0; index < cone->count; index++)
        if (cone->nodes[index].op != IR_INPUT)
            numbers[index] = compute(cone, index, numbers);
}

static bool ends_equal(const SerialMachine *machine, SerialState carries,
                       const uint64_t *top_bits) {
    uint64_t numbers[CONE_NODES] = {0};
    for (int index = 0; index < machine->cone.count; index++) {
        const Node *node = &machine->cone.nodes[index];
        if (node->op == IR_SECOND && machine->is_serial[node->in[0]])
            numbers[index] = carry_in(carries, node->in[0]);
        else if (is_top_bit(node) && machine->is_serial[node->in[0]])
            numbers[index] =
                node->op == IR_SHR ? top_bits[node->in[0]] : top_bits[node->in[0]] * WORD_MAX;
        else if (machine->is_final[index])
            numbers[index] = compute(&machine->cone, index, numbers);
    }
    return numbers[machine->first] == numbers[machine->second];
}

// Returns false if there is no room.
static bool add_state(States *states, SerialState state) {
    for (int i = 0; i < states->count; i++)
        if (states->at[i] == state)
            return true;
    if (states->count == MOST_STATES)
        return false;
    states->at[states->count++] = state;
    return true;
}

static bool always_ends_equal(const SerialMachine *machine, int words) {
    States states = {1, {0}};
    for (int position = 0; position <= TOP_BIT; position++) {
        States next = {0};
        for (int i = 0; i < states.count; i++)
            for (unsigned inputs = 0; inputs < 1U << words; inputs++) {
                uint64_t bits[CONE_NODES] = {0};
                SerialState state = step(machine, states.at[i], inputs, position, bits);
                if (position < TOP_BIT ? !add_state(&next, state)
                                       : !ends_equal(machine, state, bits))
                    return false;
            }
        states = next;
    }
    return true;
}

bool cone_proves_equal(const Cone *cone, int first, int second) {
    for (unsigned choice = 0;; choice++) {
        SerialMachine machine = {*cone, .first = first, .second = second};
        int words = 0;
        int bits = 0;
        for (int index = 0; index < cone->count; index++) {
            Node *node = &machine.cone.nodes[index];
            if (node->op == IR_INPUT && node->imm == 1)
                *node = (Node){.op = IR_CONST, .imm = choice >> bits++ & 1};
            words += node->op == IR_INPUT;
            classify(&machine, index);
        }
        if (choice >> bits)
            return true;
        if (!machine.is_final[first] || !machine.is_final[second] ||
            !always_ends_equal(&machine, words))
            return false;
    }
}
