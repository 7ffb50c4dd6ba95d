// SPDX-License-Identifier: GPL-3.0-or-later
// Planning by demand puts each operation right behind the one whose result it needs. The core's
// queue is shorter than a multiplication, so it then waits out every reduction. An independent
// operation between the two fills those stalls.
//
// Two multiplications at once would need more registers than there are, so a block of links that
// keeps its intermediate words to itself stays whole. Nothing moves across a store.
#include "chain/order.h"

typedef struct {
    int first, end; // links
    IntVec needs;   // earlier blocks
    bool multiplies, is_placed;
    int work;   // in instructions, as are the next two
    int height; // from its start to the end of its longest chain of users
    int done;   // when its results are ready
} Block;

typedef VEC(Block) Blocks;

// What the end of a block's dependences adds to the time that its instructions take to issue.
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

static Block block_from(const Chains *chains, int first, int end) {
    Block block = {.first = first, .end = first};
    do {
        block.work += work_of(&chains->links.at[block.end]);
        block.multiplies |= chains->links.at[block.end].kind == LINK_PRODUCT;
    } while (++block.end < end && !chains->links.at[block.end].starts_operation);
    return block;
}

// As a final subtraction does: it takes the results in their registers, and nothing else reads
// them.
static bool consumes(const Block *block, const Block *before, const int *last_reader) {
    for (int index = before->first; index < before->end; index++)
        if (last_reader[index] >= block->end)
            return false;
    return !block->multiplies;
}

static Blocks blocks_between(const Chains *chains, int first, int end, const int *last_reader) {
    Blocks blocks = {0};
    while (first < end) {
        const Block block = block_from(chains, first, end);
        Block *before = blocks.count ? &blocks.at[blocks.count - 1] : NULL;
        if (before && consumes(&block, before, last_reader)) {
            before->end = block.end;
            before->work += block.work;
        } else {
            VEC_PUSH(chains->ws, blocks, block);
        }
        first = block.end;
    }
    return blocks;
}

static void connect(const Chains *chains, Blocks *blocks, int *block_of) {
    IntVec uses = {0};
    for (int id = 0; id < blocks->count; id++) {
        Block *block = &blocks->at[id];
        for (int index = block->first; index < block->end; index++) {
            block_of[index] = id;
            link_uses(chains, &chains->links.at[index], &uses);
            VEC_EACH (use, uses) {
                int maker = chain_temp(chains, *use)->maker;
                if (maker >= blocks->at[0].first && maker < block->first)
                    VEC_PUSH(chains->ws, block->needs, block_of[maker]);
            }
        }
    }
    for (int id = blocks->count - 1; id >= 0; id--) {
        Block *block = &blocks->at[id];
        block->height += block->work + TAIL;
        VEC_EACH (need, block->needs)
            blocks->at[*need].height = max_int(blocks->at[*need].height, block->height);
    }
}

// When the block could start, or -1 if it needs one that has no place yet.
static int earliest_start(const Blocks *blocks, const Block *block, int now) {
    VEC_EACH (need, block->needs) {
        if (!blocks->at[*need].is_placed)
            return -1;
        now = max_int(now, blocks->at[*need].done);
    }
    return now;
}

// Of those that can start soonest, the one with the longest way to go.
static Block *next_block(const Blocks *blocks, int now) {
    Block *best = NULL;
    int best_start = 0;
    VEC_EACH (block, *blocks) {
        int start = block->is_placed ? -1 : earliest_start(blocks, block, now);
        if (start < 0)
            continue;
        if (!best || start < best_start || (start == best_start && block->height > best->height)) {
            best = block;
            best_start = start;
        }
    }
    best->done = best_start + best->work + TAIL;
    best->is_placed = true;
    return best;
}

void order_operations(Chains *chains) {
    const int *last_reader = last_readers(chains);
    int *block_of = NEW_ARRAY(chains->ws, int, chains->links.count);
    IntVec order = {0};
    for (int first = 0, end = 0; end <= chains->links.count; end++) {
        if (end < chains->links.count && chains->links.at[end].kind != LINK_STORE)
            continue;
        Blocks blocks = blocks_between(chains, first, end, last_reader);
        connect(chains, &blocks, block_of);
        for (int left = blocks.count, now = 0; left > 0; left--) {
            const Block *block = next_block(&blocks, now);
            now += block->work;
            for (int index = block->first; index < block->end; index++)
                VEC_PUSH(chains->ws, order, index);
        }
        if (end < chains->links.count)
            VEC_PUSH(chains->ws, order, end);
        first = end + 1;
    }
    chains_reorder(chains, &order);
}
