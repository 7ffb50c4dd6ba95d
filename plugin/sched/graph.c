// SPDX-License-Identifier: GPL-3.0-or-later
#include "sched/graph.h"

static const struct {
    const char *name, *style;
} edge_kinds[EDGE_KIND_COUNT] = {
    [EDGE_REGISTER_FLOW] = {"register flow", "color=black"},
    [EDGE_REGISTER_ANTI] = {"register anti", "color=black style=dashed"},
    [EDGE_FLAG_FLOW] = {"flag flow", "color=red penwidth=2"},
    [EDGE_FLAG_ANTI] = {"flag anti", "color=red style=dashed"},
    [EDGE_FLAG_OUTPUT] = {"flag output", "color=red style=dotted"},
    [EDGE_MEMORY_FLOW] = {"memory flow", "color=blue"},
    [EDGE_MEMORY_ANTI] = {"memory anti", "color=blue style=dashed"},
    [EDGE_MEMORY_OUTPUT] = {"memory output", "color=blue style=dotted"},
    [EDGE_CONTROL] = {"control", "color=gray"},
    [EDGE_LIVE_IN] = {"live-in", "color=darkgreen"},
    [EDGE_LIVE_OUT] = {"live-out", "color=darkgreen"},
};

void graph_add_edge(Graph *graph, int from, int to, EdgeKind kind, int latency) {
    Vertex *vertex = &graph->vertices[from];
    if (vertex->successors.count) {
        const Edge *last = &vertex->successors.at[vertex->successors.count - 1];
        if (last->to == to && last->kind == kind && last->latency >= latency)
            return;
    }
    VEC_PUSH(graph->plan->ws, vertex->successors, (Edge){to, kind, latency});
    graph->vertices[to].predecessors++;
}

static void add_value_edge(Graph *graph, Temp temp, int user) {
    const TempInfo *info = temp_info(graph->plan, temp);
    if (info->kind == TEMP_INPUT)
        graph_add_edge(graph, graph->entry, user, EDGE_LIVE_IN, 0);
    if (info->maker == NO_STEP)
        return;
    const Step *step = &graph->plan->steps.at[info->maker];
    graph_add_edge(graph, info->maker, user,
                   user == graph->exit ? EDGE_LIVE_OUT : EDGE_REGISTER_FLOW,
                   work_latency(x86_ops[step->op].work) + (temp == step->out[1]));
}

static void add_value_edges(Graph *graph) {
    const Plan *plan = graph->plan;
    for (int index = 0; index < plan->steps.count; index++) {
        Temp uses[MOST_STEP_USES];
        for (int i = step_uses(plan, &plan->steps.at[index], uses) - 1; i >= 0; i--)
            add_value_edge(graph, uses[i], index);
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (plan->outputs[gpr] != NO_TEMP)
            add_value_edge(graph, plan->outputs[gpr], graph->exit);
}

static void add_edges_from(Graph *graph, const IntVec *steps, int to, EdgeKind kind) {
    VEC_EACH (from, *steps)
        if (*from != to)
            graph_add_edge(graph, *from, to, kind, 0);
}

// Values of the flag that are read keep their order. The writes between two of them, which
// nothing reads, stay between them in any order.
static void add_flag_edges(Graph *graph, unsigned flag) {
    const Plan *plan = graph->plan;
    bool *is_read = NEW_ARRAY(plan->ws, bool, plan->steps.count);
    VEC_EACH (step, plan->steps)
        if (x86_ops[step->op].flags_read & flag)
            is_read[step->flag_from] = true;
    IntVec readers = {0};
    IntVec unread_writers = {0};
    for (int index = 0; index < plan->steps.count; index++) {
        const Step *step = &plan->steps.at[index];
        if (x86_ops[step->op].flags_read & flag) {
            Work work = x86_ops[plan->steps.at[step->flag_from].op].work;
            graph_add_edge(graph, step->flag_from, index, EDGE_FLAG_FLOW, work_latency(work));
            VEC_PUSH(plan->ws, readers, index);
        }
        if (!(step_clobbers(step) & flag))
            continue;
        add_edges_from(graph, &readers, index, EDGE_FLAG_ANTI);
        if (is_read[index]) {
            add_edges_from(graph, &unread_writers, index, EDGE_FLAG_OUTPUT);
            readers.count = unread_writers.count = 0;
        } else {
            VEC_PUSH(plan->ws, unread_writers, index);
        }
    }
}

// One row's multiplies come before the next row's, so that rdx is loaded once for each.
static void add_multiplier_edges(Graph *graph) {
    const Plan *plan = graph->plan;
    IntVec row = {0};
    int row_start = NO_STEP;
    for (int index = 0; index < plan->steps.count; index++) {
        if (plan->steps.at[index].op != X86_MULX)
            continue;
        if (row_start != NO_STEP &&
            plan->steps.at[row_start].in[0] == plan->steps.at[index].in[0]) {
            graph_add_edge(graph, row_start, index, EDGE_REGISTER_FLOW, 0);
        } else {
            add_edges_from(graph, &row, index, EDGE_REGISTER_ANTI);
            row.count = 0;
            row_start = index;
        }
        VEC_PUSH(plan->ws, row, index);
    }
}

static void add_store_edges(Graph *graph, int store) {
    enum {
        FORWARDING_LATENCY = 5
    };
    const Plan *plan = graph->plan;
    Value node = plan->steps.at[store].store;
    for (int index = 0; index < plan->steps.count; index++) {
        const Step *step = &plan->steps.at[index];
        if (step->op == X86_STORE && step->store < node &&
            ir_may_alias(plan->region, step->store, node))
            graph_add_edge(graph, index, store, EDGE_MEMORY_OUTPUT, 0);
        for (int i = 0; i < 2 && index != store; i++) {
            const TempInfo *read = step->in[i] == NO_TEMP ? NULL : temp_info(plan, step->in[i]);
            if (!read || read->kind != TEMP_LOADED || !ir_may_alias(plan->region, read->load, node))
                continue;
            if (read->load < node)
                graph_add_edge(graph, index, store, EDGE_MEMORY_ANTI, 0);
            else
                graph_add_edge(graph, store, index, EDGE_MEMORY_FLOW, FORWARDING_LATENCY);
        }
    }
    graph_add_edge(graph, store, graph->exit, EDGE_CONTROL, 0);
}

Graph *graph_of_plan(const Plan *plan) {
    int steps = plan->steps.count;
    Graph *graph = NEW(plan->ws, Graph);
    *graph = (Graph){plan, NEW_ARRAY(plan->ws, Vertex, steps + 2), steps, steps + 1};
    add_value_edges(graph);
    add_flag_edges(graph, FLAG_CF);
    add_flag_edges(graph, FLAG_OF);
    add_multiplier_edges(graph);
    for (int index = 0; index < steps; index++)
        if (plan->steps.at[index].op == X86_STORE)
            add_store_edges(graph, index);
    return graph;
}

void graph_check_order(const Graph *graph, const int *order) {
    Workspace *ws = graph->plan->ws;
    int steps = graph->entry;
    int *place = workspace_ints(ws, steps + 2, -1);
    for (int i = 0; i < steps; i++)
        place[order[i]] = i;
    place[graph->exit] = steps;
    for (int from = 0; from < steps; from++) {
        if (place[from] < 0)
            fail_internally(ws, "the schedule leaves out step %d", from);
        VEC_EACH (edge, graph->vertices[from].successors)
            if (place[edge->to] >= 0 && place[edge->to] <= place[from])
                fail_internally(ws, "the schedule violates the %s edge from step %d to %d",
                                edge_kinds[edge->kind].name, from, edge->to);
    }
}

// Step texts hold only the planner's own names and numbers, so they need no escaping.
void graph_print(const Graph *graph, FILE *out) {
    const Plan *plan = graph->plan;
    fputs("digraph dependences {\n  node [shape=box fontname=monospace];\n", out);
    for (int index = 0; index < plan->steps.count; index++)
        fprintf(out, "  n%d [label=\"%s\"];\n", index, step_text(plan, &plan->steps.at[index]));
    fprintf(out, "  n%d [label=\"live-in\" shape=oval];\n", graph->entry);
    fprintf(out, "  n%d [label=\"live-out\" shape=oval];\n", graph->exit);
    for (int from = 0; from <= graph->exit; from++)
        VEC_EACH (edge, graph->vertices[from].successors)
            fprintf(out, "  n%d -> n%d [tooltip=\"%s\" label=\"%d\" %s];\n", from, edge->to,
                    edge_kinds[edge->kind].name, edge->latency, edge_kinds[edge->kind].style);
    fputs("}\n", out);
}
