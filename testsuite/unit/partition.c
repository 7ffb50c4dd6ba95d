// SPDX-License-Identifier: GPL-3.0-or-later
// Partitioning, on steps that are each a 2x2 product, and with made-up predictions.
#include "driver/partition.h"
#include "products.h"

enum {
    MOST_SPANS = 4096,
    OLD_CYCLES = 40
};

typedef struct {
    Workspace *ws;
    int obstacle, unprovable; // steps, or -1
    double gain_together;     // in cycles, for each step after a span's first
    Span spans[MOST_SPANS];
    bool is_dropped[MOST_SPANS];
    int count, tries, hurried_tries;
} Subject;

static Span lift(void *context, int start, int limit) {
    Subject *subject = context;
    int end = start <= subject->obstacle ? min_int(limit, subject->obstacle) : limit;
    Region *region = region_new(subject->ws);
    CutPoint *points = NEW_ARRAY(subject->ws, CutPoint, end - start);
    Number x = load_number(region, RSI, 2);
    for (int step = start; step < end; step++) {
        x = product_by_rows(region, x, constant_number(region, (uint64_t[]){7 + step, 5}, 2));
        store_result(region, x);
        x.count = 2;
        points[step - start] = (CutPoint){step + 1, region->nodes.count};
    }
    subject->spans[subject->count] = (Span){subject->count,
                                            start,
                                            end,
                                            end > start ? region : NULL,
                                            points,
                                            end - start,
                                            .multiplies = true,
                                            .cycles = OLD_CYCLES * (end - start)};
    return subject->spans[subject->count++];
}

static Rewriting rewrite(void *context, const Span *span, Pace pace) {
    Subject *subject = context;
    subject->tries += pace != PACE_NONE;
    subject->hurried_tries += pace == PACE_HURRIED;
    int steps = span->end - span->start;
    bool is_refused = pace == PACE_NONE ||
                      (span->start <= subject->unprovable && subject->unprovable < span->end);
    return (Rewriting){is_refused, span->cycles / 2 - subject->gain_together * (steps - 1),
                       1 << 24};
}

static void drop(void *context, int id) {
    ((Subject *)context)->is_dropped[id] = true;
}

// The spans, as in "0-2 2-3". Each other one must have been dropped.
static const char *partition_of(Subject *subject, int steps, size_t budget) {
    Workspace *ws = subject->ws;
    IntVec ids = {0};
    Partitioner partitioner = {subject, lift, rewrite, drop, .budget = budget};
    partition_steps(ws, &partitioner, 0, steps, &ids);
    int dropped = 0;
    for (int id = 0; id < subject->count; id++)
        dropped += subject->is_dropped[id];
    const char *text = "";
    VEC_EACH (id, ids) {
        if (subject->is_dropped[*id] || dropped + ids.count != subject->count)
            return "a span is both kept and dropped, or neither";
        text = workspace_format(ws, "%s%s%d-%d", text, *text ? " " : "", subject->spans[*id].start,
                                subject->spans[*id].end);
    }
    return text;
}

static Subject *subject_with(Workspace *ws, int obstacle, int unprovable, double gain_together) {
    Subject *subject = NEW(ws, Subject);
    *subject = (Subject){ws, obstacle, unprovable, .gain_together = gain_together};
    return subject;
}

static void expect_spans(const char *name, Subject *subject, int steps, const char *expected) {
    const char *spans = partition_of(subject, steps, SIZE_MAX);
    report(name, strcmp(spans, expected) == 0 ? NULL : spans);
}

int main(void) {
    Workspace *ws = workspace_new();
    expect_spans("neighbours that gain together stay together", subject_with(ws, -1, -1, 2), 4,
                 "0-4");
    expect_spans("those that lose are parted", subject_with(ws, -1, -1, -9), 3, "0-1 1-2 2-3");
    expect_spans("an obstacle ends a span", subject_with(ws, 2, -1, 2), 5, "0-2 3-5");
    expect_spans("a refusal costs only its own step", subject_with(ws, -1, 0, 2), 2, "0-1 1-2");

    Subject *formula = subject_with(ws, -1, -1, 2);
    expect_spans("a formula is one span", formula, 40, "0-40");
    expect("and is searched once", formula->tries == 1);

    Subject *huge = subject_with(ws, -1, -1, 2);
    expect("a very long run is cut untried",
           strchr(partition_of(huge, 400, SIZE_MAX), ' ') && huge->tries <= 8);

    Subject *slow = subject_with(ws, -1, -1, -9);
    partition_of(slow, 12, 4 << 24);
    expect("the budget hurries the search, and then ends it",
           slow->hurried_tries > 0 && slow->tries == 5);
    workspace_free(ws);
    return 0;
}
