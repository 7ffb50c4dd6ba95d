// SPDX-License-Identifier: GPL-3.0-or-later
// The memo is one array of records. Each is a Record, its proposals, and the first one's order.
#include "driver/memo.h"

#include <string.h>

typedef struct {
    uint64_t halves[2];
} Key;

typedef struct {
    Key key;
    size_t turnover; // so that a recalled search counts against the budget like a fresh one
    int proposals, steps;
} Record;

struct Memo {
    Workspace *ws;
    char *bytes;
    size_t size, capacity;
};

Memo *memo_new(Workspace *ws) {
    Memo *memo = NEW(ws, Memo);
    memo->ws = ws;
    return memo;
}

static void append(Memo *memo, const void *bytes, size_t size) {
    if (memo->size + size >= memo->capacity) {
        memo->capacity = 2 * (memo->size + size) + 1;
        char *larger = workspace_alloc(memo->ws, memo->capacity);
        memo->bytes = memo->size ? memcpy(larger, memo->bytes, memo->size) : larger;
    }
    if (size)
        memcpy(memo->bytes + memo->size, bytes, size);
    memo->size += size;
}

static void mix(Key *key, uint64_t word) {
    static const uint64_t multipliers[] = {0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9};
    for (int i = 0; i < 2; i++) {
        uint64_t half = (key->halves[i] ^ word) * multipliers[i];
        key->halves[i] = (half ^ half >> 29) + 1;
    }
}

// Everything that the search reads, which leaves out the source's lines.
static Key key_of(const Region *region, const Target *target, Effort effort) {
    Key key = {{0}};
    const int setting[] = {(int)target->usable, (int)target->costly, target->most_slots,
                           target->has_pool,    target->cpu,         effort,
                           region->nodes.count, target->sets};
    for (size_t i = 0; i < sizeof setting / sizeof *setting; i++)
        mix(&key, (uint64_t)setting[i]);
    VEC_EACH (node, region->nodes) {
        mix(&key, node->op);
        mix(&key, node->imm);
        mix(&key, (uint64_t)node->size << 32 | (uint32_t)node->group);
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            mix(&key, (uint64_t)node->in[i]);
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        mix(&key, (uint64_t)region->outputs[gpr]);
    VEC_EACH (pair, region->distinct)
        mix(&key, (uint64_t)pair->first << 32 | (uint32_t)pair->second);
    return key;
}

static Proposals recall(Workspace *ws, const Record *record, const char *bytes) {
    size_t size = (size_t)record->proposals * sizeof(Proposal);
    Proposals proposals = {memcpy(workspace_alloc(ws, size), bytes, size), record->proposals,
                           record->proposals};
    if (record->steps)
        proposals.at[0].order = memcpy(NEW_ARRAY(ws, int, record->steps), bytes + size,
                                       (size_t)record->steps * sizeof(int));
    return proposals;
}

Proposals search_once(Memo *memo, const Sums *sums, const Target *target, Effort effort) {
    if (!memo)
        return search(sums, target, effort);
    Workspace *ws = sums->region->ws;
    const Key key = key_of(sums->region, target, effort);
    const size_t before = workspace_turnover(ws);
    Record record;
    for (size_t at = 0; at < memo->size;) {
        memcpy(&record, memo->bytes + at, sizeof record);
        at += sizeof record;
        if (memcmp(&record.key, &key, sizeof key) == 0) {
            Proposals proposals = recall(ws, &record, memo->bytes + at);
            workspace_add_turnover(ws, before + record.turnover - workspace_turnover(ws));
            return proposals;
        }
        at += (size_t)record.proposals * sizeof(Proposal) + (size_t)record.steps * sizeof(int);
    }

    Proposals proposals = search(sums, target, effort);
    if (workspace_fault(ws))
        return proposals;
    record = (Record){key, workspace_turnover(ws) - before, proposals.count, proposals.at[0].steps};
    append(memo, &record, sizeof record);
    append(memo, proposals.at, (size_t)record.proposals * sizeof(Proposal));
    append(memo, proposals.at[0].order, (size_t)record.steps * sizeof(int));
    return proposals;
}

const void *memo_bytes(const Memo *memo, size_t *size) {
    *size = memo->size;
    return memo->bytes;
}

void memo_load(Memo *memo, const void *bytes, size_t size) {
    memo->size = 0;
    append(memo, bytes, size);
}
