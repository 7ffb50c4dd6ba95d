// SPDX-License-Identifier: GPL-3.0-or-later
#include "sched/reorder.h"

#include "sched/allocate.h"
#include "support/random.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    FURTHEST_MOVE = 24,
    MOVES_A_TRY = 3
};

typedef struct {
    const Graph *graph;
    const Target *target;
    Workspace *scratch;
    int *order;
    uint64_t random;
    int most_instructions; // longer code is not worth simulating
    Cost cost;
} Walk;

static bool precedes(const Graph *graph, int from, int to) {
    VEC_EACH (edge, graph->vertices[from].successors)
        if (edge->to == to)
            return true;
    return false;
}

// Moves the step at `place` by one. If its neighbour must stay on that side, it is pushed ahead.
static bool nudge(Walk *walk, int place, int direction, int pushes) {
    int *order = walk->order;
    int next = place + direction;
    if (next < 0 || next >= walk->graph->plan->steps.count)
        return false;
    if (precedes(walk->graph, order[min_int(place, next)], order[max_int(place, next)]) &&
        (pushes == 0 || !nudge(walk, next, direction, pushes - 1)))
        return false;
    if (precedes(walk->graph, order[min_int(place, next)], order[max_int(place, next)]))
        return false;
    int step = order[place];
    order[place] = order[next];
    order[next] = step;
    return true;
}

static void move_a_step(Walk *walk, int place) {
    int direction = draw_below(&walk->random, 2) ? 1 : -1;
    int pushes = draw_below(&walk->random, 4);
    for (int left = 1 + draw_below(&walk->random, FURTHEST_MOVE);
         left > 0 && nudge(walk, place, direction, pushes); left--)
        place += direction;
}

static void judge(void *argument) {
    Walk *walk = argument;
    const Code *code = allocate(walk->scratch, walk->graph->plan, walk->order, walk->target);
    walk->cost = code_length(code, walk->target) > walk->most_instructions
                     ? (Cost){.cycles = INFINITY}
                     : code_cost(walk->scratch, code, walk->target);
}

Cost improve_order(const Graph *graph, Policy policy, int *order, const Target *target, int tries,
                   bool only_shorter) {
    Workspace *ws = graph->plan->ws;
    int steps = graph->plan->steps.count;
    size_t size = (size_t)steps * sizeof *order;
    Walk walk = {graph,
                 target,
                 workspace_child(ws),
                 schedule(graph, policy),
                 .random = 1,
                 .most_instructions = INT_MAX};
    memcpy(order, walk.order, size);
    judge(&walk);
    Cost best = walk.cost;
    for (; tries > 0 && steps > 0; tries--) {
        for (int moves = 1 + draw_below(&walk.random, MOVES_A_TRY); moves > 0; moves--)
            move_a_step(&walk, draw_below(&walk.random, steps));
        workspace_empty(walk.scratch);
        walk.most_instructions = best.instructions - only_shorter;
        if (memcmp(order, walk.order, size) != 0 && !attempt(ws, judge, &walk) &&
            walk.cost.cycles <= best.cycles) {
            best = walk.cost;
            memcpy(order, walk.order, size);
        } else {
            memcpy(walk.order, order, size);
        }
    }
    graph_check_order(graph, order);
    return best;
}
