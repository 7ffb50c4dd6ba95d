// SPDX-License-Identifier: GPL-3.0-or-later
#include "sched/search.h"

#include "sched/allocate.h"
#include "sched/planner.h"

#include <stdlib.h>

typedef struct {
    Workspace *ws; // of one plan
    const Sums *sums;
    const Target *target;
    Candidate candidate;
    const Graph *graph; // NULL if other choices gave this plan already
} Trial;

static void try_plan(void *argument) {
    Trial *trial = argument;
    const Plan *plan = make_plan(trial->ws, trial->sums, trial->candidate.choices);
    if (!(trial->candidate.choices & ~plan->consulted))
        trial->graph = graph_of_plan(plan);
}

static void try_policy(void *argument) {
    Trial *trial = argument;
    const int *order = schedule(trial->graph, trial->candidate.policy);
    const Code *code = allocate(trial->graph->plan, order, trial->target);
    trial->candidate.cost = code_cost(trial->ws, code, trial->target);
}

// A shared core halves the width, so every instruction costs something even off the critical path.
static double score(const Candidate *candidate) {
    return candidate->cost.cycles + candidate->cost.instructions / 40.0;
}

static int cheapest_first(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (score(a) != score(b))
        return score(a) < score(b) ? -1 : 1;
    return (int)a->choices - (int)b->choices;
}

// The trial's plan under its best policy; that has no instructions if no policy fits.
static Candidate best_policy(Trial *trial, const char **failure) {
    // One register is rdx.
    int all = __builtin_popcount(trial->target->usable) - 1;
    int free = __builtin_popcount(trial->target->usable & ~trial->target->costly) - 1;
    const Policy policies[] = {
        {false, 0, all},  {false, 0, 0},      {false, 3, all},
        {false, 6, free}, {true, 0, all - 1}, {true, 0, free},
    };
    Candidate best = {0};
    for (size_t i = 0; i < sizeof policies / sizeof *policies; i++) {
        trial->candidate.policy = policies[i];
        const char *reason = attempt(trial->ws, try_policy, trial);
        if (reason)
            *failure = reason;
        else if (!best.cost.instructions || score(&trial->candidate) < score(&best))
            best = trial->candidate;
    }
    return best;
}

Candidates search(const Sums *sums, const Target *target) {
    Workspace *ws = sums->region->ws;
    Workspace *plan_ws = workspace_child(ws);
    Candidates candidates = {0};
    const char *failure = "it has no effect";
    for (unsigned choices = 0; choices < CHOICE_COMBINATIONS; choices++) {
        Trial trial = {plan_ws, sums, target, {.choices = choices}, NULL};
        const char *reason = attempt(ws, try_plan, &trial);
        if (reason)
            failure = reason;
        Candidate best = trial.graph ? best_policy(&trial, &failure) : (Candidate){0};
        if (best.cost.instructions)
            VEC_PUSH(ws, candidates, best);
        workspace_empty(plan_ws);
    }
    if (!candidates.count)
        refuse(ws, "%s", failure);
    qsort(candidates.at, (size_t)candidates.count, sizeof(Candidate), cheapest_first);
    return candidates;
}

Draft draft_candidate(Workspace *ws, const Sums *sums, const Target *target,
                      const Candidate *candidate) {
    const Graph *graph = graph_of_plan(make_plan(ws, sums, candidate->choices));
    return (Draft){graph, allocate(graph->plan, schedule(graph, candidate->policy), target)};
}
