// SPDX-License-Identifier: GPL-3.0-or-later
// The proof of a joining. The joined block is the source's operations, stably sorted by part. So it
// computes the same if no value, and no access to a word, goes from a later part to an earlier one.
// Offsets are linear in the length, so what holds at its least and greatest holds for all.
#include "nest/block.h"

static const Linear ZERO = {0, 0}, ONE = {1, 0};

static int64_t value_at(Linear function, int64_t length) {
    return function.constant + function.per_length * length;
}

bool is_at_most(const NestBlock *block, Linear a, Linear b) {
    return value_at(a, block->least_length) <= value_at(b, block->least_length) &&
           value_at(a, LONGEST_BLOCK) <= value_at(b, LONGEST_BLOCK);
}

Linear limbs_before(const NestBlock *block, const NestStep *row, NestPart part) {
    const Linear head = {row->head_limbs, 0};
    return part == PART_HEAD
               ? ZERO
               : linear_plus(head, (part == PART_TAIL) * (int64_t)TILE_LIMBS, block->tiles);
}

static Bytes span_of_limbs(const NestAccess *access, Linear first, Linear end) {
    if (!access->moves)
        return (Bytes){access->offset, linear_plus(access->offset, 8, ONE)};
    return (Bytes){linear_plus(access->offset, 8, first), linear_plus(access->offset, 8, end)};
}

static Bytes span_in(const NestBlock *block, const NestStep *step, const NestAccess *access,
                     NestPart part) {
    if (!step->is_row && part != (step->is_in_head ? PART_HEAD : PART_TAIL))
        return (Bytes){ZERO, ZERO};
    return span_of_limbs(access, limbs_before(block, step, part),
                         part == PART_TAIL ? step->limbs : limbs_before(block, step, part + 1));
}

static bool are_apart(const NestBlock *block, Bytes a, Bytes b) {
    return is_at_most(block, a.end, a.begin) || is_at_most(block, b.end, b.begin) ||
           is_at_most(block, a.end, b.begin) || is_at_most(block, b.end, a.begin);
}

// Two rows move at one pace, so the one that starts its tiles further up reaches each word first.
static bool access_overtakes(const NestBlock *block, const NestStep *earlier, const NestAccess *a,
                             const NestStep *later, const NestAccess *b) {
    for (NestPart first = PART_HEAD; first <= PART_TAIL; first++)
        for (NestPart second = PART_HEAD; second < first; second++)
            if (!are_apart(block, span_in(block, earlier, a, first),
                           span_in(block, later, b, second)))
                return true;
    Bytes leader = span_in(block, earlier, a, PART_TILES);
    Bytes follower = span_in(block, later, b, PART_TILES);
    return !are_apart(block, leader, follower) &&
           !(a->moves && b->moves && is_at_most(block, follower.begin, leader.begin));
}

bool overtakes(const NestBlock *block, const NestStep *earlier, const NestStep *later) {
    VEC_EACH (a, earlier->accesses)
        VEC_EACH (b, later->accesses)
            if (a->array == b->array && (a->is_store || b->is_store) &&
                access_overtakes(block, earlier, a, later, b))
                return true;
    return false;
}

bool is_stored_to(const NestBlock *block, int array) {
    VEC_EACH (step, block->steps)
        VEC_EACH (access, step->accesses)
            if (access->array == array && access->is_store)
                return true;
    return false;
}

bool find_extent(const NestBlock *block, int array, Bytes *extent) {
    bool is_first = true;
    VEC_EACH (step, block->steps)
        VEC_EACH (access, step->accesses) {
            if (access->array != array)
                continue;
            Bytes span = span_of_limbs(access, ZERO, step->limbs);
            if (is_first || is_at_most(block, span.begin, extent->begin))
                extent->begin = span.begin;
            if (is_first || is_at_most(block, extent->end, span.end))
                extent->end = span.end;
            is_first = false;
            if (!is_at_most(block, extent->begin, span.begin) ||
                !is_at_most(block, span.end, extent->end))
                return false;
        }
    return !is_first;
}

// A part passes words on in registers, so it must know which of its accesses meet.
static bool meet_alike(const NestBlock *block, const NestStep *step, const NestAccess *a,
                       const NestStep *other, const NestAccess *b) {
    for (NestPart part = PART_HEAD; part <= PART_TAIL; part++) {
        Bytes first = span_in(block, step, a, part);
        Bytes second = span_in(block, other, b, part);
        Linear distance = linear_plus(first.begin, -1, second.begin);
        if (!are_apart(block, first, second) && (distance.per_length || distance.constant % 8))
            return false;
    }
    return true;
}

static const char *check_pair(const NestBlock *block, const NestStep *earlier,
                              const NestStep *later) {
    VEC_EACH (a, earlier->accesses)
        VEC_EACH (b, later->accesses)
            if (a->array == b->array && (a->is_store || b->is_store) &&
                !meet_alike(block, earlier, a, later, b))
                return "which words it passes on depends on its length";
    return earlier != later && overtakes(block, earlier, later)
               ? "an access would overtake one that it depends on"
               : NULL;
}

static bool is_modest(Linear function) {
    return function.constant > -FARTHEST_IN_BLOCK && function.constant < FARTHEST_IN_BLOCK &&
           function.per_length > -FARTHEST_IN_BLOCK && function.per_length < FARTHEST_IN_BLOCK;
}

static bool ends_in_head(const NestBlock *block, const NestStep *step) {
    return step->is_row ? is_at_most(block, step->limbs, limbs_before(block, step, PART_TILES))
                        : step->is_in_head;
}

static const char *check_step(const NestBlock *block, const NestStep *step) {
    const Linear tail = linear_plus(step->limbs, -1, limbs_before(block, step, PART_TAIL));
    if (step->is_row && (step->head_limbs < 0 || tail.per_length || tail.constant < 0))
        return "the parts of a row do not add up";
    VEC_EACH (access, step->accesses) {
        if (!is_modest(access->offset) || !is_modest(step->limbs))
            return "an access is too far off";
        if (step->is_row && !access->moves && !access->must_not_change)
            return "a row keeps to one word that may change";
        if (access->must_not_change && is_stored_to(block, access->array))
            return "it stores to an array that it multiplies";
    }
    VEC_EACH (index, step->sources) {
        const NestStep *source = &block->steps.at[*index];
        if (source >= step || ((step->is_row || step->is_in_head) && !ends_in_head(block, source)))
            return "a row waits for the carry of another";
    }
    return NULL;
}

const char *check_joining(const NestBlock *block) {
    const char *complaint = NULL;
    if (block->least_length < 0 || block->least_length > LONGEST_BLOCK ||
        !is_modest(block->tiles) || !is_at_most(block, ZERO, block->tiles))
        complaint = "its rows are too short";
    for (int i = 0; i < block->steps.count && !complaint; i++)
        complaint = check_step(block, &block->steps.at[i]);
    for (int i = 0; i < block->steps.count && !complaint; i++)
        for (int j = i; j < block->steps.count && !complaint; j++)
            complaint = check_pair(block, &block->steps.at[i], &block->steps.at[j]);
    return complaint;
}
