// SPDX-License-Identifier: GPL-3.0-or-later
// A list scheduler. The core reorders instructions itself, so the order matters mostly for how many
// registers are live: a product is made just before its chain takes it, and a store goes at once.
#include "sched/schedule.h"

#include <limits.h>

typedef struct {
    const Graph *graph;
    const Plan *plan;
    Policy policy;
    int *urgency;   // by step; less is sooner
    int *waits_for; // by vertex: predecessors that are not placed yet
    int *uses_left; // by temporary
    IntVec ready;
    int pressure;
} Scheduler;

static bool touches_flags(const Step *step) {
    return x86_ops[step->op].flags_read || x86_ops[step->op].flags_written;
}

// Edges lead forward in the plan, so one sweep backward sees every successor first.
static void rank_steps(Scheduler *scheduler) {
    enum {
        SPACING = 4
    }; // leaves room for the steps that feed a step
    const Plan *plan = scheduler->plan;
    int *urgency = scheduler->urgency;
    for (int index = plan->steps.count - 1; index >= 0; index--) {
        const Step *step = &plan->steps.at[index];
        int first_use = INT_MAX;
        int height = 0;
        VEC_EACH (edge, scheduler->graph->vertices[index].successors) {
            if (edge->to >= plan->steps.count || plan->steps.at[edge->to].op == X86_STORE)
                continue;
            int lead = edge->latency > 1 ? scheduler->policy.lookahead * SPACING : 0;
            first_use = min_int(first_use, urgency[edge->to] - 1 - lead);
            height = max_int(height, edge->latency - urgency[edge->to]);
        }
        if (step->op == X86_STORE)
            urgency[index] = INT_MIN;
        else if (scheduler->policy.by_critical_path)
            urgency[index] = -height;
        else if (touches_flags(step) || first_use == INT_MAX)
            urgency[index] = min_int(first_use, index * SPACING);
        else
            urgency[index] = first_use;
    }
}

static bool takes_register(const Plan *plan, Temp temp) {
    TempKind kind = temp_info(plan, temp)->kind;
    return kind == TEMP_COMPUTED || kind == TEMP_INPUT || kind == TEMP_SYMBOL;
}

// Counts the step's uses as made, or with `change` 1 as unmade. Returns the registers that it
// frees.
static int count_uses(Scheduler *scheduler, const Step *step, int change) {
    Temp uses[MOST_STEP_USES];
    int freed = 0;
    for (int i = step_uses(scheduler->plan, step, uses) - 1; i >= 0; i--) {
        scheduler->uses_left[uses[i]] += change;
        freed += !scheduler->uses_left[uses[i]] && takes_register(scheduler->plan, uses[i]);
    }
    return freed;
}

static int pressure_change(Scheduler *scheduler, const Step *step) {
    int change = -count_uses(scheduler, step, -1);
    count_uses(scheduler, step, 1);
    for (int i = 0; i < 2 && step->out[i] != NO_TEMP; i++)
        change +=
            scheduler->uses_left[step->out[i]] && takes_register(scheduler->plan, step->out[i]);
    return change;
}

static int pick_ready(Scheduler *scheduler) {
    int best = 0;
    bool best_fits = false;
    for (int i = 0; i < scheduler->ready.count; i++) {
        int index = scheduler->ready.at[i];
        int rival = scheduler->ready.at[best];
        int change = pressure_change(scheduler, &scheduler->plan->steps.at[index]);
        bool fits = change <= 0 || scheduler->pressure + change <= scheduler->policy.registers;
        bool sooner = scheduler->urgency[index] != scheduler->urgency[rival]
                          ? scheduler->urgency[index] < scheduler->urgency[rival]
                          : index <= rival;
        if (fits != best_fits ? fits : sooner) {
            best = i;
            best_fits = fits;
        }
    }
    int index = scheduler->ready.at[best];
    scheduler->ready.at[best] = scheduler->ready.at[--scheduler->ready.count];
    return index;
}

static void release_successors(Scheduler *scheduler, int vertex) {
    VEC_EACH (edge, scheduler->graph->vertices[vertex].successors)
        if (--scheduler->waits_for[edge->to] == 0 && edge->to != scheduler->graph->exit)
            VEC_PUSH(scheduler->plan->ws, scheduler->ready, edge->to);
}

static void start(Scheduler *scheduler) {
    const Plan *plan = scheduler->plan;
    const Graph *graph = scheduler->graph;
    VEC_EACH (step, plan->steps)
        count_uses(scheduler, step, 1);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (plan->outputs[gpr] != NO_TEMP)
            scheduler->uses_left[plan->outputs[gpr]]++;
    for (Temp temp = 0; temp < plan->temps.count; temp++)
        scheduler->pressure += scheduler->uses_left[temp] && takes_register(plan, temp) &&
                               temp_info(plan, temp)->maker == NO_STEP;
    for (int vertex = 0; vertex <= graph->exit; vertex++) {
        scheduler->waits_for[vertex] = graph->vertices[vertex].predecessors;
        if (vertex < plan->steps.count && !scheduler->waits_for[vertex])
            VEC_PUSH(plan->ws, scheduler->ready, vertex);
    }
    release_successors(scheduler, graph->entry);
}

int *schedule(const Graph *graph, Policy policy) {
    const Plan *plan = graph->plan;
    Scheduler scheduler = {.graph = graph,
                           .plan = plan,
                           .policy = policy,
                           .urgency = NEW_ARRAY(plan->ws, int, plan->steps.count),
                           .waits_for = NEW_ARRAY(plan->ws, int, graph->exit + 1),
                           .uses_left = NEW_ARRAY(plan->ws, int, plan->temps.count)};
    rank_steps(&scheduler);
    start(&scheduler);
    int *order = NEW_ARRAY(plan->ws, int, plan->steps.count);
    for (int place = 0; place < plan->steps.count; place++) {
        if (!scheduler.ready.count)
            fail_internally(plan->ws, "the dependence graph has a cycle");
        const Step *step = &plan->steps.at[order[place] = pick_ready(&scheduler)];
        scheduler.pressure += pressure_change(&scheduler, step);
        count_uses(&scheduler, step, -1);
        release_successors(&scheduler, order[place]);
    }
    graph_check_order(graph, order);
    return order;
}
