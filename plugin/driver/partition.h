// SPDX-License-Identifier: GPL-3.0-or-later
// Divides a sequence of steps into the regions that are predicted to gain most. The steps are the
// caller's, and are known here only by their numbers.
#ifndef DUALCARRY_DRIVER_PARTITION_H
#define DUALCARRY_DRIVER_PARTITION_H

#include "ir/ir.h"

// A place where a region can end: before the step `next`, and before the value `value`.
typedef struct {
    int next;
    Value value;
} CutPoint;

// Steps that have been lifted together.
typedef struct {
    int id; // the caller's
    int start, end;
    const Region *region; // NULL if there is nothing in it to rewrite
    const CutPoint *cut_points;
    int cut_point_count;
    const int *diamonds; // the steps that branch and meet again
    int diamond_count;
    bool has_large_diamond, multiplies;
    bool must_be_whole;
    double cycles; // of the old code
} Span;

typedef struct {
    bool is_refused;
    double cycles; // of the best new code, refused or not; 0 if there is none
    size_t work;
} Rewriting;

typedef enum {
    PACE_USUAL,
    PACE_HURRIED,
    PACE_NONE // the budget is spent: refuse it untried
} Pace;

typedef struct {
    void *context;
    // The longest span from `start` that ends by `limit`. It may be empty.
    Span (*lift)(void *context, int start, int limit);
    Rewriting (*rewrite)(void *context, const Span *span, Pace pace);
    // The span will not be in the result.
    void (*drop)(void *context, int id);
    size_t budget, work; // past half of the budget the search is hurried
    FILE *log;           // or NULL
} Partitioner;

// These append the ids of spans that do not overlap, in order. A refused one is among them if it
// multiplies and no part of it does better.
void partition_steps(Workspace *ws, Partitioner *partitioner, int start, int end, IntVec *ids);
void partition_span(Workspace *ws, Partitioner *partitioner, Span span, IntVec *ids);

#endif
