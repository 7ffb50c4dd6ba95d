// SPDX-License-Identifier: GPL-3.0-or-later
// A block: several rows of a nest, and the loads and stores between them, in the source's order.
//
// Joining cuts each row into a head, tiles of TILE_LIMBS, and a tail. All the heads run first, then
// each tile of every row, then the tails. Within such a part the source's order stays, and the
// limbs that the rows share stay in registers.
#ifndef DUALCARRY_NEST_BLOCK_H
#define DUALCARRY_NEST_BLOCK_H

#include "support/workspace.h"

enum {
    TILE_LIMBS = 8,
    // Keep all arithmetic on offsets far from overflow.
    LONGEST_BLOCK = 1 << 12,
    FARTHEST_IN_BLOCK = 1 << 24
};

// A function of the block's one unknown, its length, which counts tiles.
typedef struct {
    int64_t constant, per_length;
} Linear;

// Of one word, or of one for each limb of a row, upwards.
typedef struct {
    int array;
    Linear offset; // in bytes
    bool is_store, moves;
    bool must_not_change; // nothing in the block may store to its array
} NestAccess;

typedef struct {
    VEC(NestAccess) accesses;
    IntVec sources; // the earlier steps whose values it needs
    Linear limbs;   // of a row
    bool is_row;

    // The cut, which is only a hint until it is checked.
    int head_limbs;  // of a row
    bool is_in_head; // of any other step, which is else in the tail
} NestStep;

// It holds only while no array that is stored to overlaps another.
typedef struct {
    VEC(NestStep) steps;
    int64_t least_length;
    Linear tiles;
} NestBlock;

// Of an array, from `begin` up to `end`.
typedef struct {
    Linear begin, end;
} Bytes;

typedef enum {
    PART_HEAD,
    PART_TILES,
    PART_TAIL
} NestPart;

static inline Linear linear_plus(Linear a, int64_t times, Linear b) {
    return (Linear){a.constant + times * b.constant, a.per_length + times * b.per_length};
}

// For every length of the block.
bool is_at_most(const NestBlock *block, Linear a, Linear b);

// The limbs of the row that come before the part.
Linear limbs_before(const NestBlock *block, const NestStep *row, NestPart part);

// Whether the cut may put an access of `later` ahead of one of `earlier` that it depends on.
bool overtakes(const NestBlock *block, const NestStep *earlier, const NestStep *later);

bool is_stored_to(const NestBlock *block, int array);

// Returns whether one span holds all the accesses to the array, for every length.
bool find_extent(const NestBlock *block, int array, Bytes *extent);

// NULL if the joined block computes what the source does; else a complaint. It knows nothing of how
// the cut was found.
const char *check_joining(const NestBlock *block);

// Finds the cut with the most tiles that passes the check. Returns NULL, or a complaint.
const char *cut_block(NestBlock *block);

// The same for short rows of known lengths, which all go in the head.
const char *keep_block_whole(NestBlock *block);

void print_block(const NestBlock *block, FILE *out);

#endif
