// SPDX-License-Identifier: GPL-3.0-or-later
// The proof of a joining accepts a random cut of a random block only if running it, limb by limb
// and at each length, leaves the memory that the source's order does.
#include "cases.h"
#include "nest/block.h"

enum {
    ARRAYS = 2,
    WORDS = 256,
    ORIGIN = 32,
    MOST_STEPS = 32,
    LONGEST_RUN = 7,
    SOURCE_ORDER = -1
};

typedef struct {
    uint64_t memory[ARRAYS][WORDS], values[MOST_STEPS];
    int done[MOST_STEPS]; // limbs
} Run;

static int at_length(Linear function, int length) {
    return (int)(function.constant + function.per_length * length);
}

// Every word that is read changes all that is written afterwards.
static void run_limb(const NestBlock *block, int index, int length, Run *run) {
    const NestStep *step = &block->steps.at[index];
    uint64_t *value = &run->values[index];
    int limb = run->done[index]++;
    VEC_EACH (source, step->sources)
        *value = limb ? *value : 5 * *value + run->values[*source];
    for (int stores = 0; stores < 2; stores++)
        VEC_EACH (access, step->accesses) {
            uint64_t *word =
                &run->memory[access->array][ORIGIN + at_length(access->offset, length) / 8 + limb];
            if (access->is_store == stores)
                *value = 3 * *value + (stores ? 1 : *word);
            if (access->is_store && stores)
                *word = *value;
        }
}

// Parts are numbered from the head, over each tile, to the tail.
static void run_part(const NestBlock *block, int part, int length, Run *run) {
    bool is_last = part == SOURCE_ORDER || part > at_length(block->tiles, length);
    for (int i = 0; i < block->steps.count; i++) {
        const NestStep *step = &block->steps.at[i];
        int end = !step->is_row ? is_last || step->is_in_head
                  : is_last     ? at_length(step->limbs, length)
                                : step->head_limbs + TILE_LIMBS * part;
        while (run->done[i] < end)
            run_limb(block, i, length, run);
    }
}

static bool behaves(const NestBlock *block) {
    for (int length = (int)block->least_length; length <= LONGEST_RUN; length++) {
        Run source = {0};
        for (int array = 0; array < ARRAYS; array++)
            for (int i = 0; i < WORDS; i++)
                source.memory[array][i] = random_word();
        Run joined = source;
        run_part(block, SOURCE_ORDER, length, &source);
        for (int part = 0; part <= at_length(block->tiles, length) + 1; part++)
            run_part(block, part, length, &joined);
        if (memcmp(&source, &joined, sizeof source) != 0)
            return false;
    }
    return true;
}

static NestStep *add_step(Workspace *ws, NestBlock *block, int source) {
    int index = VEC_PUSH(ws, block->steps, (NestStep){0});
    if (source >= 0)
        VEC_PUSH(ws, block->steps.at[index].sources, source);
    return &block->steps.at[index];
}

static void add_access(Workspace *ws, NestStep *step, int array, int word, int ends,
                       bool is_store) {
    const Linear offset = {INT64_C(8) * word, INT64_C(8) * TILE_LIMBS * ends};
    VEC_PUSH(ws, step->accesses, (NestAccess){array, offset, is_store, step->is_row, false});
}

static int noise(bool is_noisy) {
    return is_noisy && one_in(6) ? random_below(5) - 2 : 0;
}

// As in a Montgomery reduction, with a row's results `stride` limbs above those of the one before.
static NestBlock reduction(Workspace *ws, int rows, int stride, bool is_noisy) {
    NestBlock block = {.least_length = 1};
    for (int k = 0; k < rows; k++) {
        int start = k * stride;
        int shorter = k * (stride > 1);
        add_access(ws, add_step(ws, &block, -1), 0, start + noise(is_noisy), 0, false);
        NestStep *row = add_step(ws, &block, block.steps.count - 1 - (k && is_noisy && one_in(20)));
        row->is_row = true;
        row->limbs = (Linear){noise(is_noisy) - shorter, TILE_LIMBS};
        add_access(ws, row, 0, start + noise(is_noisy), 0, false);
        add_access(ws, row, 0, start + noise(is_noisy), 0, true);
        add_access(ws, row, 1, 0, 0, false);
        add_access(ws, add_step(ws, &block, block.steps.count - 1), 0,
                   start - shorter + noise(is_noisy), !(is_noisy && one_in(10)), true);
    }
    return block;
}

static int accepted, refused;

static void try_damaged_cut(void *argument) {
    Workspace *ws = ((Trial *)argument)->ws;
    NestBlock block = reduction(ws, 2 + random_below(4), random_below(3), true);
    if (cut_block(&block))
        return;
    for (int damage = 0; damage < 4; damage++) {
        if (check_joining(&block))
            refused++;
        else if (accepted++, !behaves(&block))
            refuse(ws, "a cut was accepted that changes a result");
        NestStep *step = &block.steps.at[random_below(block.steps.count)];
        step->head_limbs += random_below(7) - 3;
        step->is_in_head = !step->is_in_head;
        block.tiles.constant += one_in(10);
    }
}

static void check_usual_mistakes(Workspace *ws) {
    NestBlock block = reduction(ws, 8, 1, false);
    report("a reduction is joined", cut_block(&block));
    expect("all but one tile of it", block.tiles.constant == -1 && block.tiles.per_length == 1);
    Bytes extent;
    expect("its extent", find_extent(&block, 0, &extent) && extent.begin.constant == 0 &&
                             extent.end.constant == 64 && extent.end.per_length == 64);

    NestStep *second_row = &block.steps.at[4];
    second_row->head_limbs++;
    expect_phrase("a row ahead of the one before", check_joining(&block), "overtake");
    second_row->head_limbs--;
    second_row->sources.at[0] = 1;
    expect_phrase("a carry for a multiplier", check_joining(&block), "waits for the carry");
    second_row->sources.at[0] = 3;
    second_row->accesses.at[0].must_not_change = true;
    expect_phrase("factors that are results", check_joining(&block), "stores to an array");
    second_row->accesses.at[0].must_not_change = false;
    block.least_length = 0;
    expect_phrase("fewer tiles than none", check_joining(&block), "too short");
}

int main(void) {
    check_property("an accepted cut keeps the results", 3000, try_damaged_cut);
    expect("many cuts are accepted, and many refused", accepted > 1000 && refused > 1000);
    Workspace *ws = workspace_new();
    check_usual_mistakes(ws);
    workspace_free(ws);
    return 0;
}
