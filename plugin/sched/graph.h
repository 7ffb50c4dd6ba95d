// SPDX-License-Identifier: GPL-3.0-or-later
// The dependence graph of a plan: every order of its steps that keeps the edges computes the same.
#ifndef DUALCARRY_SCHED_GRAPH_H
#define DUALCARRY_SCHED_GRAPH_H

#include "x86/steps.h"

typedef enum {
    EDGE_REGISTER_FLOW,
    EDGE_REGISTER_ANTI, // temporaries are assigned once, so only rdx is ever reused
    EDGE_FLAG_FLOW,
    EDGE_FLAG_ANTI,
    EDGE_FLAG_OUTPUT,
    EDGE_MEMORY_FLOW,
    EDGE_MEMORY_ANTI,
    EDGE_MEMORY_OUTPUT,
    EDGE_CONTROL, // a store happens before the region is left
    EDGE_LIVE_IN,
    EDGE_LIVE_OUT,
    EDGE_KIND_COUNT
} EdgeKind;

typedef struct {
    int to;
    EdgeKind kind;
    int latency;
} Edge;

typedef struct {
    VEC(Edge) successors;
    int predecessors;
} Vertex;

// A step's vertex has the step's number. The entry and the exit follow.
typedef struct {
    const Plan *plan;
    Vertex *vertices;
    int entry, exit;
} Graph;

Graph *graph_of_plan(const Plan *plan);
void graph_add_edge(Graph *graph, int from, int to, EdgeKind kind, int latency);

// Refuses an order of the steps that leaves one out or violates an edge.
void graph_check_order(const Graph *graph, const int *order);

// For Graphviz.
void graph_print(const Graph *graph, FILE *out);

#endif
