// SPDX-License-Identifier: GPL-3.0-or-later
// Runs regions on registers and a small memory in which the pointers overlap.
//
// rdi, rsi and rdx point within a few words of each other, as do the symbols. r9 points far from
// them, so accesses through it may be declared distinct. Addresses wrap, so none is invalid.
#ifndef UNIT_SIMULATE_H
#define UNIT_SIMULATE_H

#include "cases.h"

enum {
    MEMORY_WORDS = 128,
    MEMORY_BYTES = 8 * MEMORY_WORDS,
    SHARED_ADDRESS = 64 * MEMORY_BYTES + 64,
    PRIVATE_ADDRESS = SHARED_ADDRESS + 3 * MEMORY_BYTES / 4
};

typedef struct {
    uint64_t registers[GPR_COUNT];
    unsigned char memory[MEMORY_BYTES];
} State;

static inline uint64_t symbol_address(uint64_t symbol) {
    return SHARED_ADDRESS + 8 * symbol;
}

static inline State random_state(void) {
    State state;
    uint64_t words[MEMORY_WORDS];
    fill_operand(words, MEMORY_WORDS);
    memcpy(state.memory, words, sizeof words);
    fill_operand(state.registers, GPR_COUNT);
    const Gpr pointers[] = {RDI, RSI, RDX};
    int spread = one_in(2) ? 3 : 24;
    int alignment = one_in(4) ? 1 : 8;
    for (int i = 0; i < COUNT_OF(pointers); i++)
        state.registers[pointers[i]] = SHARED_ADDRESS + alignment * random_below(spread);
    state.registers[R9] = PRIVATE_ADDRESS;
    return state;
}

static inline uint64_t state_load(const State *state, uint64_t address, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint64_t)state->memory[(address + i) % MEMORY_BYTES] << 8 * i;
    return number;
}

static inline void state_store(State *state, uint64_t address, int size, uint64_t number) {
    for (int i = 0; i < size; i++)
        state->memory[(address + i) % MEMORY_BYTES] = (unsigned char)(number >> 8 * i);
}

// Returns the number of each value.
static inline uint64_t *run_region(const Region *region, State *state) {
    uint64_t *numbers = NEW_ARRAY(region->ws, uint64_t, region->nodes.count);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        uint64_t in[3] = {0};
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            in[i] = numbers[node->in[i]];
        if (node->op == IR_INPUT) {
            numbers[value] = state->registers[node->imm];
        } else if (node->op == IR_SYMBOL) {
            numbers[value] = symbol_address(node->imm);
        } else if (node->op == IR_LOAD) {
            numbers[value] = state_load(state, in[0] + node->imm, node->size);
        } else if (node->op == IR_STORE) {
            state_store(state, in[0] + node->imm, node->size, in[1]);
        } else if (node->op != IR_SECOND) {
            uint64_t out[2];
            ir_compute(node->op, in, node->imm, out);
            memcpy(&numbers[value], out, ir_ops[node->op].results * sizeof *out);
        }
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (region->outputs[gpr] != NO_VALUE)
            state->registers[gpr] = numbers[region->outputs[gpr]];
    return numbers;
}

static inline uint64_t *random_numbers(const Region *region) {
    State state = random_state();
    return run_region(region, &state);
}

static inline bool states_agree(const State *a, const State *b, GprSet ignored) {
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (!gpr_in(ignored, gpr) && a->registers[gpr] != b->registers[gpr])
            return false;
    return memcmp(a->memory, b->memory, MEMORY_BYTES) == 0;
}

static inline bool regions_agree(const Region *a, const Region *b, int runs) {
    for (int run = 0; run < runs; run++) {
        State after_a = random_state();
        State after_b = after_a;
        run_region(a, &after_a);
        run_region(b, &after_b);
        if (!states_agree(&after_a, &after_b, 0))
            return false;
    }
    return true;
}

#endif
