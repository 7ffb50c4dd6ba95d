// SPDX-License-Identifier: GPL-3.0-or-later
// Memory is endless: a word that was never stored holds a sample that follows from its address.
#include "check/alike.h"

#include "check/samples.h"

enum {
    RUNS = 16
};

typedef struct {
    uint64_t address;  // a multiple of 8
    uint64_t after[2]; // its contents under each region
} Cell;

typedef struct {
    Workspace *ws;
    const Region *regions[2];
    int number;
    GprSet pointers;
    Table cell_ids;
    VEC(Cell) cells;
} Run;

static uint64_t *word_at(Run *run, int side, uint64_t address) {
    Entry *entry = table_entry(run->ws, &run->cell_ids, &address, 1);
    if (entry->value < 0) {
        uint64_t contents = sample_for(run->number, address);
        entry->value = VEC_PUSH(run->ws, run->cells, (Cell){address, {contents, contents}});
    }
    return &run->cells.at[entry->value].after[side];
}

// Returns what the bytes hold afterwards.
static uint64_t access_bytes(Run *run, int side, const Node *node, const uint64_t *in) {
    uint64_t address = in[0] + node->imm;
    uint64_t held = 0;
    uint64_t *word = NULL;
    for (int i = 0; i < node->size; i++, address++) {
        uint64_t shift = 8 * (address % 8);
        if (!word || shift == 0)
            word = word_at(run, side, address - address % 8);
        if (node->op == IR_STORE)
            *word ^= ((*word >> shift ^ in[1] >> 8 * i) & 0xff) << shift;
        held |= (*word >> shift & 0xff) << 8 * i;
    }
    return held;
}

// The registers that addresses are computed from.
static GprSet pointers_of(Workspace *ws, const Region *region) {
    bool *in_address = NEW_ARRAY(ws, bool, region->nodes.count);
    GprSet pointers = 0;
    for (Value value = region->nodes.count - 1; value >= 0; value--) {
        const Node *node = ir_node(region, value);
        int operands = in_address[value] ? ir_ops[node->op].operands : ir_is_access(node);
        for (int i = 0; i < operands; i++)
            in_address[node->in[i]] = true;
        if (node->op == IR_INPUT && in_address[value])
            pointers |= gpr_bit((int)node->imm);
    }
    return pointers;
}

static uint64_t leaf_number(const Run *run, const Node *node) {
    uint64_t key = 2 * node->imm + (node->op == IR_SYMBOL);
    if (node->op == IR_INPUT && !gpr_in(run->pointers, (int)node->imm))
        return sample_for(run->number, key);
    return uniform_for(key) << 3;
}

static const uint64_t *execute(Run *run, int side) {
    const Region *region = run->regions[side];
    uint64_t *numbers = NEW_ARRAY(run->ws, uint64_t, region->nodes.count + 1);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        uint64_t in[3] = {0};
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            in[i] = numbers[node->in[i]];
        if (ir_is_access(node))
            numbers[value] = access_bytes(run, side, node, in);
        else if (node->op == IR_INPUT || node->op == IR_SYMBOL)
            numbers[value] = leaf_number(run, node);
        else if (node->op != IR_SECOND)
            ir_compute(node->op, in, node->imm, &numbers[value]);
    }
    return numbers;
}

static bool ends_alike(Run *run) {
    const uint64_t *first = execute(run, 0);
    const uint64_t *second = execute(run, 1);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++) {
        Value a = run->regions[0]->outputs[gpr];
        Value b = run->regions[1]->outputs[gpr];
        if (a == NO_VALUE || b == NO_VALUE ? a != b : first[a] != second[b])
            return false;
    }
    VEC_EACH (cell, run->cells)
        if (cell->after[0] != cell->after[1])
            return false;
    return true;
}

bool regions_run_alike(const Region *a, const Region *b) {
    Workspace *ws = workspace_child(a->ws);
    GprSet pointers = pointers_of(ws, a);
    bool alike = true;
    for (int number = 0; number < RUNS && alike; number++) {
        alike = ends_alike(&(Run){ws, {a, b}, number, .pointers = pointers});
        workspace_empty(ws);
    }
    return alike;
}
