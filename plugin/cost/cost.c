// SPDX-License-Identifier: GPL-3.0-or-later
// A cost is how much later the code ends when it runs once more.
#include "cost/cost.h"

#include "cost/feedback.h"
#include "cost/margins.h"
#include "cost/simulate.h"

enum {
    CALL_SLOTS = 5,  // the arguments, the call and the return
    LONG_CODE = 1000 // instructions; its two ends matter little, so it runs once
};

typedef struct {
    int instructions; // to simulate, after the first two runs
    int most_runs;
} Patience;

// The simulated core never misses a fetch and is never shared. This stands for what a real one
// loses, and settles ties for the shorter code.
static const double cycles_per_instruction = 0.02;

bool is_surely_faster(Cost cost, Cost original) {
    return wins_by(MARGIN_OF_REGION, cost.cycles, original.cycles);
}

int count_slots(const Effect *effects, int count) {
    int slots = 0;
    for (int i = 0; i < count; i++)
        slots = max_int(slots, effects[i].slot + 1);
    return slots;
}

int work_latency(Work work) {
    return cpus[MODEL_GENERIC].timings[work].latency;
}

static double cycles_per_run(Workspace *ws, const Cpu *cpu, const MicroCode *code, int runs) {
    const int *ends = simulate(ws, cpu, code, runs).ends;
    // The first runs find the queue empty, and the last has no successor to compete with.
    int skipped = min_int(runs / 2, 2);
    return skipped ? (double)(ends[runs - 1] - ends[skipped - 1]) / (runs - skipped) : ends[0];
}

static void add_prediction(Cost *cost, double weight, Workspace *ws, const Cpu *cpu,
                           const Effect *effects, int count, const int *feeders, int runs) {
    int overhead = CALL_SLOTS + cost->instructions - count;
    MicroCode apart = decode(ws, cpu, effects, count, overhead, NULL);
    double throughput = cycles_per_run(ws, cpu, &apart, runs);
    double latency = throughput;
    if (runs > 1) {
        MicroCode chained = feeders ? decode(ws, cpu, effects, count, overhead, feeders) : apart;
        latency = cycles_per_run(ws, cpu, &chained, feeders ? runs : 1);
    }
    throughput += cycles_per_instruction * cost->instructions;
    latency += cycles_per_instruction * cost->instructions;
    cost->throughput += weight * throughput;
    cost->latency += weight * (latency > throughput ? latency : throughput);
}

static Cost cost_with(Patience patience, Workspace *ws, CpuId cpu, const Effect *effects, int count,
                      int saved_registers) {
    int runs = count > LONG_CODE
                   ? 1
                   : min_int(2 + patience.instructions / (count + 1), patience.most_runs);
    Workspace *scratch = workspace_child(ws);
    const int *feeders = find_feeders(scratch, effects, count);
    Cost cost = {.instructions = count + 2 * saved_registers};
    CpuId partner = cpus[cpu].partner;
    double weight = partner == MODEL_GENERIC ? 1 : 0.5;
    add_prediction(&cost, weight, scratch, &cpus[cpu], effects, count, feeders, runs);
    if (partner != MODEL_GENERIC)
        add_prediction(&cost, weight, scratch, &cpus[partner], effects, count, feeders, runs);
    workspace_empty(scratch);
    cost.cycles = (cost.latency + cost.throughput) / 2;
    return cost;
}

Cost predict_cost(Workspace *ws, CpuId cpu, const Effect *effects, int count, int saved_registers) {
    return cost_with((Patience){1500, 14}, ws, cpu, effects, count, saved_registers);
}

Cost estimate_cost(Workspace *ws, CpuId cpu, const Effect *effects, int count,
                   int saved_registers) {
    return cost_with((Patience){300, 5}, ws, cpu, effects, count, saved_registers);
}

// The run's length on a core that lacks nothing.
static int critical_path(Workspace *ws, const MicroCode *code) {
    int *done = NEW_ARRAY(ws, int, code->micros.count);
    int longest = 0;
    for (int i = 0; i < code->micros.count; i++) {
        const Micro *micro = &code->micros.at[i];
        for (int n = 0; n < MOST_NEEDS && micro->needs[n]; n++)
            done[i] = max_int(done[i], done[i - micro->needs[n]]);
        done[i] += micro->latency;
        longest = max_int(longest, done[i]);
    }
    return longest;
}

Timeline predict_timeline(Workspace *ws, CpuId cpu, const Effect *effects, int count) {
    MicroCode code = decode(ws, &cpus[cpu], effects, count, 0, NULL);
    const int *done = simulate(ws, &cpus[cpu], &code, 1).done;
    Timeline timeline = {.start = NEW_ARRAY(ws, int, count),
                         .done = NEW_ARRAY(ws, int, count),
                         .critical_path = critical_path(ws, &code)};
    for (int i = 0; i < count; i++) {
        const Timing *timing = &cpus[cpu].timings[effects[i].work];
        timeline.done[i] = done[code.executing[i]];
        timeline.start[i] = timeline.done[i] - code.micros.at[code.executing[i]].latency;
        timeline.dispatch_bound += (double)timing->slots / cpus[cpu].width;
        if (effects[i].work == WORK_MULTIPLY || effects[i].work == WORK_WIDE_MULTIPLY)
            timeline.multiplier_bound += 1.0 / __builtin_popcount(timing->ports);
    }
    return timeline;
}
