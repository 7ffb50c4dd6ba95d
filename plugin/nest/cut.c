// SPDX-License-Identifier: GPL-3.0-or-later
// Each row keeps as close behind those before it as it may, so that a tile's rows share their
// limbs.
#include "nest/block.h"

enum {
    LONGEST_HEAD = 3 * TILE_LIMBS,
    MOST_TILES_GIVEN_UP = 3
};

static void cut_row(NestBlock *block, NestStep *row, int most_head_limbs) {
    int64_t spare = row->limbs.constant - TILE_LIMBS * block->tiles.constant;
    row->head_limbs = spare < most_head_limbs ? (int)spare : most_head_limbs;
    for (const NestStep *earlier = block->steps.at; earlier < row; earlier++)
        while (earlier->is_row && row->head_limbs > 0 && overtakes(block, earlier, row))
            row->head_limbs--;
}

// Only what must goes in the head, since its values would have to wait out the tiles.
static void place_other_steps(NestBlock *block) {
    VEC_EACH (step, block->steps)
        step->is_in_head = false;
    for (int i = block->steps.count - 1; i >= 0; i--) {
        NestStep *step = &block->steps.at[i];
        for (int j = i + 1; j < block->steps.count && !step->is_row; j++)
            step->is_in_head |= overtakes(block, step, &block->steps.at[j]);
        VEC_EACH (source, step->sources)
            block->steps.at[*source].is_in_head |= step->is_row || step->is_in_head;
    }
}

static Linear tiles_in_shortest_row(const NestBlock *block) {
    Linear shortest = {FARTHEST_IN_BLOCK, 0};
    VEC_EACH (step, block->steps)
        if (step->is_row && step->limbs.constant < shortest.constant)
            shortest = step->limbs;
    int64_t spare = (shortest.constant % TILE_LIMBS + TILE_LIMBS) % TILE_LIMBS;
    return (Linear){(shortest.constant - spare) / TILE_LIMBS, shortest.per_length / TILE_LIMBS};
}

const char *cut_block(NestBlock *block) {
    const char *complaint = NULL;
    block->tiles = tiles_in_shortest_row(block);
    for (int given_up = 0; given_up <= MOST_TILES_GIVEN_UP; given_up++, block->tiles.constant--) {
        if (block->tiles.per_length && block->least_length < -block->tiles.constant)
            block->least_length = -block->tiles.constant;
        for (int head_limbs = 0; head_limbs <= LONGEST_HEAD; head_limbs++) {
            VEC_EACH (step, block->steps)
                if (step->is_row)
                    cut_row(block, step, head_limbs);
            place_other_steps(block);
            complaint = check_joining(block);
            if (!complaint)
                return NULL;
        }
    }
    return complaint;
}

const char *keep_block_whole(NestBlock *block) {
    block->tiles = (Linear){0, 0};
    VEC_EACH (step, block->steps) {
        if (step->limbs.per_length || step->limbs.constant > LONGEST_HEAD)
            return "its rows are too long";
        step->head_limbs = (int)step->limbs.constant;
        step->is_in_head = true;
    }
    return check_joining(block);
}
