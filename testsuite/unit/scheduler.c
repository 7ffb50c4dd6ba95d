// SPDX-License-Identifier: GPL-3.0-or-later
// A broken dependence graph or order is a caught error, and parallel moves permute registers.
#include "cases.h"
#include "sched/moves.h"
#include "sched/schedule.h"

// Three additions, each of which reads the last one's carry.
static Graph *carry_chain(Workspace *ws) {
    Plan *plan = plan_new(ws, region_new(ws));
    Temp word = temp_new(&plan->temps, TEMP_INPUT, RSI, NO_VALUE);
    plan->outputs[RAX] = plan_step(plan, X86_ADD, word, word, 0);
    plan->outputs[RCX] = plan_step(plan, X86_ADC, word, word, 0);
    plan->outputs[RDX] = plan_step(plan, X86_ADC, word, word, 0);
    return graph_of_plan(plan);
}

static void schedule_chain(void *ws) {
    const int *order = schedule(carry_chain(ws), (Policy){.by_critical_path = true});
    if (order[0] != 0 || order[1] != 1 || order[2] != 2)
        refuse(ws, "the chain is out of order");
}

static void schedule_cycle(void *ws) {
    Graph *graph = carry_chain(ws);
    graph_add_edge(graph, 2, 1, EDGE_REGISTER_FLOW, 1);
    schedule(graph, (Policy){0});
}

static void check_swapped_order(void *ws) {
    graph_check_order(carry_chain(ws), (int[]){0, 2, 1});
}

static void check_short_order(void *ws) {
    graph_check_order(carry_chain(ws), (int[]){0, 1, 1});
}

static void move_in_parallel(void *argument) {
    Trial *trial = argument;
    Gpr source[GPR_COUNT];
    int held[GPR_COUNT];
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++) {
        source[gpr] = one_in(4) ? NO_GPR : random_below(GPR_COUNT);
        held[gpr] = gpr;
    }
    Code code = {0};
    emit_parallel_move(trial->ws, &code, source);
    VEC_EACH (move, code.instructions) {
        int overwritten = held[move->operand[0].gpr];
        held[move->operand[0].gpr] = held[move->operand[1].gpr];
        if (move->op == X86_XCHG)
            held[move->operand[1].gpr] = overwritten;
    }
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++)
        if (held[gpr] != (source[gpr] == NO_GPR ? gpr : source[gpr]))
            refuse(trial->ws, "%s holds the wrong value", gpr_name(gpr, 8));
}

int main(void) {
    Workspace *ws = workspace_new();
    report("a carry chain keeps its order", attempt(ws, schedule_chain, ws));
    expect_phrase("a cycle is caught", attempt(ws, schedule_cycle, ws), "has a cycle");
    expect_phrase("a violated edge is caught", attempt(ws, check_swapped_order, ws),
                  "violates the flag flow edge from step 1 to 2");
    expect_phrase("a lost step is caught", attempt(ws, check_short_order, ws), "leaves out step 2");
    workspace_free(ws);
    check_property("parallel moves give each register its source", 5000, move_in_parallel);
    return 0;
}
