// SPDX-License-Identifier: GPL-3.0-or-later
// Memory is endless: a word that was never stored holds a sample that follows from its address.
#include "check/alike.h"

#include "check/samples.h"

enum {
    RUNS = 16
};

typedef struct {
    uint64_t after[2]; // an aligned word's contents under each region
    int first_group;
} Cell;

typedef struct {
    Workspace *ws;
    const Region *regions[2];
    int number;
    const bool *in_address; // by value of the first region
    GprSet pointers;
    Table cell_ids;
    VEC(Cell) cells;
    bool breaks_promise; // groups that were declared distinct have met
} SampleRun;

static uint64_t *word_at(SampleRun *run, int side, Value access, uint64_t address) {
    const Region *region = run->regions[side];
    const Node *node = ir_node(region, access);
    Entry *entry = table_entry(run->ws, &run->cell_ids, &address, 1);
    if (entry->value < 0) {
        uint64_t word = side == 0 && run->in_address[access] ? uniform_for(address) << 3
                                                             : sample_for(run->number, address);
        entry->value = VEC_PUSH(run->ws, run->cells, (Cell){{word, word}, node->group});
    }
    Cell *cell = &run->cells.at[entry->value];
    run->breaks_promise |= ir_are_distinct(region, cell->first_group, node->group);
    return &cell->after[side];
}

// Returns what the bytes hold afterwards.
static uint64_t access_bytes(SampleRun *run, int side, Value access, const uint64_t *in) {
    const Node *node = ir_node(run->regions[side], access);
    uint64_t address = in[0] + node->imm;
    uint64_t held = 0;
    uint64_t *word = NULL;
    for (int i = 0; i < node->size; i++, address++) {
        uint64_t shift = 8 * (address % 8);
        if (!word || shift == 0)
            word = word_at(run, side, access, address - address % 8);
        if (node->op == IR_STORE)
            *word ^= ((*word >> shift ^ in[1] >> 8 * i) & 0xff) << shift;
        held |= (*word >> shift & 0xff) << 8 * i;
    }
    return held;
}

// What addresses are computed from gets uniform numbers, since carry-heavy ones would coincide.
static void find_pointers(Workspace *ws, SampleRun *run) {
    const Region *region = run->regions[0];
    bool *in_address = NEW_ARRAY(ws, bool, region->nodes.count);
    for (Value value = region->nodes.count - 1; value >= 0; value--) {
        const Node *node = ir_node(region, value);
        int operands = in_address[value] ? ir_ops[node->op].operands : ir_is_access(node);
        for (int i = 0; i < operands; i++)
            in_address[node->in[i]] = true;
        if (node->op == IR_INPUT && in_address[value])
            run->pointers |= gpr_bit((int)node->imm);
    }
    run->in_address = in_address;
}

static uint64_t leaf_number(const SampleRun *run, const Node *node) {
    uint64_t key = 2 * node->imm + (node->op == IR_SYMBOL);
    if (node->op == IR_INPUT && !gpr_in(run->pointers, (int)node->imm))
        return sample_for(run->number, key);
    return uniform_for(key) << 3;
}

static const uint64_t *execute(SampleRun *run, int side) {
    const Region *region = run->regions[side];
    uint64_t *numbers = NEW_ARRAY(run->ws, uint64_t, region->nodes.count + 1);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        uint64_t in[3] = {0};
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            in[i] = numbers[node->in[i]];
        if (ir_is_access(node))
            numbers[value] = access_bytes(run, side, value, in);
        else if (node->op == IR_INPUT || node->op == IR_SYMBOL)
            numbers[value] = leaf_number(run, node);
        else if (node->op != IR_SECOND)
            ir_compute(node->op, in, node->imm, &numbers[value]);
    }
    return numbers;
}

static bool ends_alike(SampleRun *run) {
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
    SampleRun start = {.ws = workspace_child(a->ws), .regions = {a, b}};
    find_pointers(a->ws, &start);
    bool alike = true;
    for (; start.number < RUNS && alike; start.number++) {
        SampleRun run = start;
        alike = ends_alike(&run) || run.breaks_promise;
        workspace_empty(run.ws);
    }
    return alike;
}

void check_simplification(const Region *before, const Region *after) {
    if (!regions_run_alike(before, after))
        fail_internally(before->ws, "simplifying changed a result");
}
