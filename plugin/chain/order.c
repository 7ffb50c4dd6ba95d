// SPDX-License-Identifier: GPL-3.0-or-later
// Planning by demand puts each operation right behind the one whose result it needs. The core's
// queue is shorter than a multiplication, so it then waits out every reduction. An independent
// operation between the two fills those stalls.
//
// Two multiplications at once would need more registers than there are, so an operation of links
// that keeps its intermediate words to itself stays whole. Nothing moves across a store.
#include "chain/order.h"

#include <assert.h>

typedef struct {
    int first, end; // links
    IntVec needs;   // earlier operations
    bool multiplies, is_placed;
    int work;   // in instructions, as are the next two
    int height; // from its start to the end of its longest chain of users
    int done;   // when its results are ready
} FieldOperation;

typedef VEC(FieldOperation) FieldOperations;

// What the end of an operation's dependences adds to the time that its instructions take to issue.
enum {
    TAIL = 20
};

static int work_of(const Link *link) {
    int work = link->kind == LINK_PRODUCT ? 2 : link->kind != LINK_PASS;
    for (int column = 0; link->kind == LINK_PASS && column < link->pass.count; column++)
        work += max_int(link->pass.columns[column].count - 1, 1);
    return work;
}

// By link: the last one that reads a result of it, or the number of links for an output.
static int *last_readers(const Chains *chains) {
    int *last = NEW_ARRAY(chains->ws, int, chains->links.count);
    IntVec uses = {0};
    for (int index = 0; index < chains->links.count; index++) {
        link_uses(chains, &chains->links.at[index], &uses);
        VEC_EACH (use, uses)
            if (chain_temp(chains, *use)->maker != NO_MAKER)
                last[chain_temp(chains, *use)->maker] = index;
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (chains->outputs[gpr] != NO_TEMP &&
            chain_temp(chains, chains->outputs[gpr])->maker != NO_MAKER)
            last[chain_temp(chains, chains->outputs[gpr])->maker] = chains->links.count;
    return last;
}

static FieldOperation operation_from(const Chains *chains, int first, int end) {
    FieldOperation operation = {.first = first, .end = first};
    do {
        operation.work += work_of(&chains->links.at[operation.end]);
        operation.multiplies |= chains->links.at[operation.end].kind == LINK_PRODUCT;
    } while (++operation.end < end && !chains->links.at[operation.end].starts_operation);
    return operation;
}

// As a final subtraction does: it takes the results in their registers, and nothing else reads
// them.
static bool consumes(const FieldOperation *operation, const FieldOperation *before,
                     const int *last_reader) {
    for (int index = before->first; index < before->end; index++)
        if (last_reader[index] >= operation->end)
            return false;
    return !operation->multiplies;
}

static FieldOperations operations_between(const Chains *chains, int first, int end,
                                          const int *last_reader) {
    FieldOperations operations = {0};
    while (first < end) {
        const FieldOperation operation = operation_from(chains, first, end);
        FieldOperation *before = operations.count ? &operations.at[operations.count - 1] : NULL;
        if (before && consumes(&operation, before, last_reader)) {
            before->end = operation.end;
            before->work += operation.work;
        } else {
            VEC_PUSH(chains->ws, operations, operation);
        }
        first = operation.end;
    }
    return operations;
}

static void connect(const Chains *chains, FieldOperations *operations, int *operation_of) {
    IntVec uses = {0};
    for (int id = 0; id < operations->count; id++) {
        FieldOperation *operation = &operations->at[id];
        for (int index = operation->first; index < operation->end; index++) {
            operation_of[index] = id;
            link_uses(chains, &chains->links.at[index], &uses);
            VEC_EACH (use, uses) {
                int maker = chain_temp(chains, *use)->maker;
                if (maker >= operations->at[0].first && maker < operation->first)
                    VEC_PUSH(chains->ws, operation->needs, operation_of[maker]);
            }
        }
    }
    for (int id = operations->count - 1; id >= 0; id--) {
        FieldOperation *operation = &operations->at[id];
        operation->height += operation->work + TAIL;
        VEC_EACH (need, operation->needs)
            operations->at[*need].height = max_int(operations->at[*need].height, operation->height);
    }
}

// When the operation could start, or -1 if it needs one that has no place yet.
static int earliest_start(const FieldOperations *operations, const FieldOperation *operation,
                          int now) {
    VEC_EACH (need, operation->needs) {
        if (!operations->at[*need].is_placed)
            return -1;
        now = max_int(now, operations->at[*need].done);
    }
    return now;
}

// Of those that can start soonest, the one with the longest way to go.
static FieldOperation *next_operation(const FieldOperations *operations, int now) {
    FieldOperation *best = NULL;
    int best_start = 0;
    VEC_EACH (operation, *operations) {
        int start = operation->is_placed ? -1 : earliest_start(operations, operation, now);
        if (start < 0)
            continue;
        if (!best || start < best_start ||
            (start == best_start && operation->height > best->height)) {
            best = operation;
            best_start = start;
        }
    }
    assert(best);
    best->done = best_start + best->work + TAIL;
    best->is_placed = true;
    return best;
}

void order_operations(Chains *chains) {
    const int *last_reader = last_readers(chains);
    int *operation_of = NEW_ARRAY(chains->ws, int, chains->links.count);
    IntVec order = {0};
    for (int first = 0, end = 0; end <= chains->links.count; end++) {
        if (end < chains->links.count && chains->links.at[end].kind != LINK_STORE)
            continue;
        FieldOperations operations = operations_between(chains, first, end, last_reader);
        connect(chains, &operations, operation_of);
        for (int left = operations.count, now = 0; left > 0; left--) {
            const FieldOperation *operation = next_operation(&operations, now);
            now += operation->work;
            for (int index = operation->first; index < operation->end; index++)
                VEC_PUSH(chains->ws, order, index);
        }
        if (end < chains->links.count)
            VEC_PUSH(chains->ws, order, end);
        first = end + 1;
    }
    chains_reorder(chains, &order);
}
