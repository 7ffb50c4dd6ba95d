// SPDX-License-Identifier: GPL-3.0-or-later
// With n in the counter, the trips that remain are always floor(n / 2^spent) * 2^scale + owed.
// Each ending has a rule for these three numbers, which must agree where paths meet. The counter
// never grows, and a jump goes back only after it has shrunk, so every run ends.
#include "loop/counting.h"

enum {
    // Keeps the arithmetic on `owed` far from overflow.
    LARGEST_SCALE = 16,
    // Only the counter's low byte is tested.
    TESTABLE_BITS = 8
};

typedef struct {
    bool is_reached;
    int spent; // the counter's low bits that are accounted for
    int scale;
    long owed;
    bool is_zero, is_positive; // of floor(n / 2^spent)
} Remaining;

typedef struct {
    Workspace *ws;
    const LoopCode *code;
    uint64_t most_trips;
    Remaining *on_entry; // by block
    int block;
} TripCount;

__attribute__((noreturn)) static void reject(const TripCount *count, const char *fault) {
    refuse(count->ws, "block %d %s", count->block, fault);
}

static void leave(const TripCount *count, Remaining remaining) {
    if (remaining.owed || !(remaining.is_zero || count->most_trips >> remaining.spent == 0))
        reject(count, "may end the loop after the wrong number of trips");
}

static void arrive(TripCount *count, int block, Remaining remaining) {
    if (remaining.scale > LARGEST_SCALE)
        reject(count, "counts in too large a unit");
    if (block == count->code->blocks.count) {
        leave(count, remaining);
        return;
    }
    Remaining *known = &count->on_entry[block];
    if (!known->is_reached && block > count->block)
        *known = remaining;
    if (!known->is_reached || known->spent != remaining.spent || known->scale != remaining.scale ||
        known->owed != remaining.owed)
        reject(count, "joins a path that has done other trips");
    bool weakens =
        (known->is_zero && !remaining.is_zero) || (known->is_positive && !remaining.is_positive);
    if (weakens && block <= count->block)
        reject(count, "goes back with less known of the counter");
    known->is_zero &= remaining.is_zero;
    known->is_positive &= remaining.is_positive;
}

static Remaining after_bits(Remaining remaining, int bits, long owed) {
    return (Remaining){.is_reached = true,
                       .spent = remaining.spent + bits,
                       .scale = remaining.scale + bits,
                       .owed = remaining.owed + owed};
}

static void follow_test(TripCount *count, const Block *block, Remaining remaining) {
    Remaining if_zero = remaining;
    Remaining otherwise = remaining;
    uint64_t mask = block->number >> remaining.spent;
    int bits = __builtin_popcountll(mask);
    if (block->number == UINT64_MAX && remaining.spent == 0) {
        if_zero.is_zero = otherwise.is_positive = true;
    } else if (!mask || mask << remaining.spent != block->number || (mask & (mask + 1)) ||
               remaining.spent + bits > TESTABLE_BITS) {
        reject(count, "tests other bits than the counter's next");
    } else {
        if_zero = after_bits(remaining, bits, 0);
        if (bits == 1)
            otherwise = after_bits(remaining, 1, 1L << remaining.scale);
    }
    if (block->target <= count->block)
        reject(count, "jumps back without counting");
    arrive(count, block->target, if_zero);
    arrive(count, count->block + 1, otherwise);
}

static void follow_count_down(TripCount *count, const Block *block, Remaining remaining) {
    if (remaining.spent || !remaining.is_positive || count->most_trips > INT64_MAX)
        reject(count, "counts down a counter that may not be positive");
    remaining = after_bits(remaining, 0, 1L << remaining.scale);
    Remaining if_zero = remaining;
    if_zero.is_zero = remaining.is_positive = true;
    arrive(count, block->target, remaining);
    arrive(count, count->block + 1, if_zero);
}

static void follow_block(TripCount *count, const Block *block, Remaining remaining) {
    if (block_jumps(block) && (block->target < 0 || block->target > count->code->blocks.count))
        reject(count, "jumps to no block");
    if (!remaining.is_reached)
        reject(count, "is never reached");
    if (block->trips > remaining.owed + (remaining.is_positive ? 1L << remaining.scale : 0))
        reject(count, "may do more trips than remain");
    remaining.owed -= block->trips;
    switch (block->ending) {
    case END_SHIFT:
        if (!remaining.spent || block->number != (uint64_t)remaining.spent)
            reject(count, "shifts out other bits than those that are accounted for");
        remaining.spent = 0;
        arrive(count, count->block + 1, remaining);
        return;
    case END_PLAIN:
        arrive(count, count->block + 1, remaining);
        return;
    case END_TEST:
        follow_test(count, block, remaining);
        return;
    case END_DEC:
    case END_JRCXZ:
        follow_count_down(count, block, remaining);
        return;
    }
    reject(count, "has an unknown ending");
}

void check_counting(Workspace *ws, const LoopCode *code, uint64_t most_trips) {
    TripCount count = {ws, code, most_trips, NEW_ARRAY(ws, Remaining, code->blocks.count), -1};
    arrive(&count, 0, (Remaining){.is_reached = true});
    for (count.block = 0; count.block < code->blocks.count; count.block++)
        follow_block(&count, &code->blocks.at[count.block], count.on_entry[count.block]);
}
