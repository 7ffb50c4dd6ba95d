// SPDX-License-Identifier: GPL-3.0-or-later
// Each way in which a loop's control code can miscount gets its own complaint.
#include "cases.h"
#include "loop/counting.h"

#define TRIPS(count) \
    { .trips = (count) }
#define TEST(mask, to) \
    { .ending = END_TEST, .number = (mask), .target = (to) }
#define IF_ZERO(to) TEST(UINT64_MAX, to)
#define SHIFT(bits) \
    { .ending = END_SHIFT, .number = (bits) }
#define DEC(count, to) \
    { .trips = (count), .ending = END_DEC, .target = (to) }
#define BLOCKS(...) {__VA_ARGS__}, COUNT_OF(((Block[]){__VA_ARGS__}))

static struct Control {
    const char *name, *complaint;
    uint64_t most_trips;
    Block blocks[5];
    int count;
} CONTROLS[] = {
    {"one trip a pass", NULL, INT64_MAX, BLOCKS(IF_ZERO(2), DEC(1, 1))},
    {"two a pass", NULL, 99, BLOCKS(TEST(1, 2), TRIPS(1), SHIFT(1), IF_ZERO(5), DEC(2, 4))},
    {"at most one trip", NULL, 1, BLOCKS(TEST(1, 2), TRIPS(1))},
    {"a bound that is one too large", "wrong number", 2, BLOCKS(TEST(1, 2), TRIPS(1))},
    {"a trip that is left owing", "wrong number", 1, BLOCKS(TEST(1, 2), TRIPS(0))},
    {"a counter that is zero on one path", "wrong number", 9, BLOCKS(IF_ZERO(1), TRIPS(0))},
    {"a counter that is positive on one path", "more trips than remain", 9,
     BLOCKS(IF_ZERO(2), DEC(1, 3), TRIPS(0), DEC(1, 3))},
    {"a trip too many", "more trips than remain", 9, BLOCKS(IF_ZERO(2), DEC(2, 1))},
    {"two bits taken for one", "more trips than remain", 3, BLOCKS(TEST(3, 2), TRIPS(1))},
    {"paths that owe different trips", "joins", 1, BLOCKS(TEST(1, 2), TRIPS(0), TRIPS(0))},
    {"a shift on one path", "joins", 1, BLOCKS(TEST(1, 3), TRIPS(1), SHIFT(1), TRIPS(0))},
    {"paths that count in different units", "joins", 9,
     BLOCKS(IF_ZERO(4), TEST(1, 3), TRIPS(1), SHIFT(1), TRIPS(0))},
    {"a jump back to where the counter is zero", "less known", 9,
     BLOCKS(IF_ZERO(2), DEC(1, 1), IF_ZERO(4), DEC(1, 2))},
    {"a test of no bit", "other bits", 9, BLOCKS(TEST(0, 1))},
    {"a test that skips a bit", "other bits", 9, BLOCKS(TEST(5, 1))},
    {"a bit that is tested twice", "other bits", 9, BLOCKS(TEST(1, 2), TRIPS(1), TEST(3, 3))},
    {"a test for zero before the shift", "other bits", 9, BLOCKS(TEST(1, 2), TRIPS(1), IF_ZERO(3))},
    {"a test beyond the low byte", "other bits", 9, BLOCKS(TEST(0x1ff, 1))},
    {"a test that jumps to itself", "without counting", 9, BLOCKS(IF_ZERO(0))},
    {"a count down from zero", "may not be positive", 9, BLOCKS(DEC(0, 1))},
    {"a count down that sets OF", "may not be positive", UINT64_C(1) << 63,
     BLOCKS(IF_ZERO(2), DEC(1, 1))},
    {"a shift by too much", "shifts out", 9, BLOCKS(TEST(1, 2), TRIPS(1), SHIFT(2))},
    {"a jump past the exit", "no block", 9, BLOCKS(IF_ZERO(2))},
    {"an unknown ending", "unknown ending", 9, BLOCKS({.ending = END_JRCXZ + 1, .target = 1})},
};

typedef struct {
    Workspace *ws;
    struct Control *control;
} Job;

static void count(void *argument) {
    const Job *job = argument;
    const LoopCode code = {.blocks = {job->control->blocks, job->control->count, 0}};
    check_counting(job->ws, &code, job->control->most_trips);
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(CONTROLS); i++) {
        const char *complaint = attempt(ws, count, &(Job){ws, &CONTROLS[i]});
        if (CONTROLS[i].complaint)
            expect_phrase(CONTROLS[i].name, complaint, CONTROLS[i].complaint);
        else
            report(CONTROLS[i].name, complaint);
    }
    workspace_free(ws);
    return 0;
}
