// SPDX-License-Identifier: GPL-3.0-or-later
// Three rounds, each on fewer plans: change the planner's choices, try every scheduling policy,
// and move single steps.
#include "driver/search.h"

#include "sched/allocate.h"
#include "sched/reorder.h"
#include "support/random.h"
#include "x86/lower.h"

#include <stdlib.h>

static const struct {
    int plans;       // that are made
    int finalists;   // that every policy schedules
    int moved_steps; // tries at a better order, times the plan's length
} budgets[EFFORT_COUNT] = {
    [EFFORT_LEAST] = {10, 1, 0},
    [EFFORT_SOME] = {24, 2, 0},
    [EFFORT_DEFAULT] = {48, 6, 40 * 1000},
    [EFFORT_MOST] = {400, 24, 400 * 1000},
};

enum {
    FIRST_POLICIES = 2,
    POLICIES = 8
};

typedef struct {
    const Sums *sums;
    const Target *target;
    Workspace *ws, *plan_ws;
    Table tried;         // choices
    Table plans, orders; // fingerprints
    bool is_final; // of many estimates the lowest is mostly lucky, so finalists get a closer look
    Choices consulted;
    Proposals proposals; // cheapest first
    const char *failure;

    Proposal trial;
    const Chains *chains; // these two are the trial's
    const Graph *graph;
    bool is_repeat; // the trial's order has been judged before, and so has no cost
    Effort effort;
} Search;

static Policy policy_number(const Target *target, int number) {
    // One register is rdx.
    int all = __builtin_popcount(target->usable) - 1;
    int free = __builtin_popcount(target->usable & ~target->costly) - 1;
    const Policy policies[POLICIES] = {
        {false, 0, all},  {false, 6, free},   {false, 0, 0},   {false, 3, all},
        {false, 12, all}, {true, 0, all - 1}, {true, 0, free}, {false, 12, (all + free) / 2},
    };
    return policies[number];
}

static Draft draft_graph(Workspace *ws, const Sums *sums, const Target *target, Choices choices) {
    Chains *chains = plan_chains(ws, sums, choices, resources_of(target));
    return (Draft){chains, graph_of_plan(lower_chains(chains, target)), NULL};
}

static bool succeeds(Search *search, void (*work)(void *)) {
    const char *reason = attempt(search->ws, work, search);
    if (reason)
        search->failure = reason;
    return !reason;
}

static void plan_trial(void *argument) {
    Search *search = argument;
    workspace_empty(search->plan_ws);
    const Draft draft =
        draft_graph(search->plan_ws, search->sums, search->target, search->trial.choices);
    search->chains = draft.chains;
    search->graph = draft.graph;
}

static bool is_new(Search *search, Table *seen, uint64_t key) {
    return ++table_entry(search->ws, seen, &key, 1)->value == 0;
}

static uint64_t mixed(uint64_t hash, int part) {
    return (hash ^ (uint64_t)part) * 0x100000001b3U;
}

static uint64_t hash_of(Choices choices) {
    uint64_t hash = 0;
    for (int shape = MOST_SHAPES - 1; shape >= 0; shape--)
        hash = mixed(hash, (int)choices.of_shape[shape]);
    return hash;
}

static void schedule_trial(void *argument) {
    Search *search = argument;
    const Plan *plan = search->graph->plan;
    const int *order = schedule(search->graph, search->trial.policy);
    uint64_t hash = hash_of(search->trial.choices);
    for (int place = 0; place < plan->steps.count; place++)
        hash = mixed(hash, order[place]);
    search->is_repeat = !is_new(search, &search->orders, hash);
    if (search->is_repeat)
        return;
    const Code *code = allocate(search->plan_ws, plan, order, search->target);
    if (!code->instructions.count)
        refuse(search->ws, "it has no effect");
    search->trial.cost =
        (search->is_final ? code_cost : code_estimate)(search->plan_ws, code, search->target);
}

static void reorder_trial(void *argument) {
    Search *search = argument;
    int steps = search->graph->plan->steps.count;
    int *order = NEW_ARRAY(search->ws, int, steps);
    search->trial.cost = improve_order(search->graph, search->trial.policy, order, search->target,
                                       budgets[search->effort].moved_steps / max_int(steps, 100),
                                       search->effort < EFFORT_MOST);
    search->trial.order = order;
    search->trial.steps = steps;
}

static int cheapest_first(const void *left, const void *right) {
    const Proposal *a = left;
    const Proposal *b = right;
    if (a->cost.cycles != b->cost.cycles)
        return a->cost.cycles < b->cost.cycles ? -1 : 1;
    for (int shape = 0; shape < MOST_SHAPES; shape++)
        if (a->choices.of_shape[shape] != b->choices.of_shape[shape])
            return (int)a->choices.of_shape[shape] - (int)b->choices.of_shape[shape];
    return 0;
}

static void sort_proposals(Search *search, int count) {
    qsort(search->proposals.at, (size_t)count, sizeof(Proposal), cheapest_first);
}

// Of the first few policies, or more if none of those fits. If none does, `best` is left alone.
static bool find_best_policy(Search *search, int policies, Proposal *best) {
    bool found = false;
    for (int number = 0; number < POLICIES && (number < policies || !found); number++) {
        search->trial.policy = policy_number(search->target, number);
        if (succeeds(search, schedule_trial) && !search->is_repeat &&
            (!found || search->trial.cost.cycles < best->cost.cycles)) {
            *best = search->trial;
            found = true;
        }
    }
    return found;
}

// Different choices often give the same plan. A collision would only hide a proposal.
static uint64_t fingerprint(const Plan *plan) {
    uint64_t hash = plan->spills_in_place;
    VEC_EACH (step, plan->steps)
        hash = mixed(mixed(mixed(hash, step->op), step->in[0]), step->in[1]);
    VEC_EACH (temp, plan->temps)
        if (temp->kind != TEMP_COMPUTED)
            hash = mixed(hash, (int)(temp->number ^ temp->number >> 32));
    return hash;
}

// Whether an ADD meets the multiplier's port is luck that the model cannot foresee, and at the
// start of a row it costs most. Other cores gain nothing from a cleared start.
static unsigned suited_to(const Cpu *cpu, unsigned choices) {
    if (cpu->binds_early || cpus[cpu->partner].binds_early)
        return choices | CHOICE_CLEARED_ROWS;
    return choices &
           ~(unsigned)(CHOICE_CLEARED_ROWS | CHOICE_CLEARED_SUMS | CHOICE_CLEARED_BORROWS);
}

// Returns whether it made a plan.
static bool try_choices(Search *search, Choices choices) {
    for (int shape = 0; shape < MOST_SHAPES; shape++)
        choices.of_shape[shape] = suited_to(&cpus[search->target->cpu], choices.of_shape[shape]);
    search->trial = (Proposal){.choices = choices};
    if (!is_new(search, &search->tried, hash_of(choices)))
        return false;
    if (!succeeds(search, plan_trial))
        return true;
    for (int shape = 0; shape < MOST_SHAPES; shape++) {
        unsigned consulted = search->chains->oracle.consulted.of_shape[shape];
        search->consulted.of_shape[shape] |= consulted;
        search->trial.choices.of_shape[shape] &= consulted;
    }
    if (!is_new(search, &search->plans, fingerprint(search->graph->plan)))
        return true;
    Proposal best;
    if (find_best_policy(search, FIRST_POLICIES, &best)) {
        VEC_PUSH(search->ws, search->proposals, best);
        sort_proposals(search, search->proposals.count);
    }
    return true;
}

static Choices for_all_shapes(unsigned answers) {
    Choices choices;
    for (int shape = 0; shape < MOST_SHAPES; shape++)
        choices.of_shape[shape] = answers;
    return choices;
}

static int count_shapes(const Search *search) {
    int count = 1;
    while (count < MOST_SHAPES && search->consulted.of_shape[count])
        count++;
    return count;
}

// First each choice in turn on the best plan so far, then a few at a time on the best few.
static void explore_plans(Search *search, int budget) {
    enum {
        PARENTS = 4,
        DRAWS_A_PLAN = 8
    };
    const unsigned usual = CHOICE_COMPLEMENT | CHOICE_SHIFTS | CHOICE_CLEARED_BORROWS |
                           CHOICE_SHORT_CARRIES | CHOICE_BENT_ROWS | CHOICE_BANDS | CHOICE_MASKS |
                           CHOICE_BY_COLUMNS;
    budget -= try_choices(search, for_all_shapes(usual)) + try_choices(search, for_all_shapes(0));
    const int shapes = count_shapes(search);
    budget *= shapes;
    uint64_t random = 1;
    for (int draw = 0, draws = DRAWS_A_PLAN * budget; draw < draws && budget > 0; draw++) {
        int shape = draw % shapes;
        unsigned change = 1U << draw / shapes % CHOICE_COUNT;
        int parent = 0;
        if (draw >= 2 * CHOICE_COUNT * shapes) {
            parent = draw_below(&random, min_int(search->proposals.count, PARENTS));
            for (int i = 0; i < CHOICE_COUNT; i++)
                change |= (unsigned)(draw_below(&random, 6) == 0) << i;
        }
        Choices choices =
            search->proposals.count ? search->proposals.at[parent].choices : for_all_shapes(0);
        choices.of_shape[shape] ^= change & search->consulted.of_shape[shape];
        budget -= try_choices(search, choices);
    }
}

Proposals search(const Sums *sums, const Target *target, Effort effort) {
    Workspace *ws = sums->region->ws;
    Search search = {sums, target, ws, workspace_child(ws), .effort = effort};
    explore_plans(&search, budgets[effort].plans);
    if (!search.proposals.count)
        refuse(ws, "%s", search.failure);

    search.is_final = true;
    search.orders = (Table){0};
    int finalists = min_int(search.proposals.count, budgets[effort].finalists);
    for (int i = 0; i < finalists; i++) {
        search.trial = search.proposals.at[i];
        if (succeeds(&search, plan_trial))
            find_best_policy(&search, POLICIES, &search.proposals.at[i]);
    }
    sort_proposals(&search, finalists);

    search.trial = search.proposals.at[0];
    if (budgets[effort].moved_steps && succeeds(&search, plan_trial) &&
        succeeds(&search, reorder_trial) &&
        search.trial.cost.cycles < search.proposals.at[0].cost.cycles)
        search.proposals.at[0] = search.trial;
    workspace_empty(search.plan_ws);
    return search.proposals;
}

Draft draft_proposal(Workspace *ws, const Sums *sums, const Target *target,
                     const Proposal *proposal) {
    Draft draft = draft_graph(ws, sums, target, proposal->choices);
    const int *order = proposal->order ? proposal->order : schedule(draft.graph, proposal->policy);
    draft.code = allocate(ws, draft.graph->plan, order, target);
    return draft;
}
