// SPDX-License-Identifier: GPL-3.0-or-later
// Instructions are dispatched in order, a few a cycle, and each then waits in a queue for its
// operands and a free port. Older instructions go first, so one sweep places them all. A cost is
// how much later the code ends when it runs once more.
#include "x86/cost.h"

#include <limits.h>
#include <string.h>

enum {
    TRACKED = GPR_COUNT + 2,
    FIRST_LOAD_PORT = 8,
    FIRST_STORE_PORT = 12,
    NOT_FED = -1,
    MULTIPLY_CYCLES = 4,
    CALL_SLOTS = 6, // the arguments, the call and the return
};

typedef struct {
    uint16_t busy;    // ports
    uint16_t leaving; // the queue
    bool multiplies;
} Cycle;

typedef struct {
    Workspace *ws;
    const Cpu *cpu;
    const Effect *effects;
    int count;
    VEC(Cycle) cycles;
    int ready[TRACKED];
    int *slot_ready;
    int slot_count;
    int *start;       // by instruction, in the latest run
    int cycle, slots; // of dispatch: where it is, and how much of that cycle is used
    int waiting;
    int end;
} Core;

int work_latency(Work work) {
    return cpus[MODEL_GENERIC].timings[work].latency;
}

static int latest_of(const int *ready, unsigned set, int cycle) {
    for (; set; set &= set - 1)
        cycle = max_int(cycle, ready[__builtin_ctz(set)]);
    return cycle;
}

static Cycle *cycle_at(Core *core, int cycle) {
    while (core->cycles.count <= cycle) {
        VEC_PUSH(core->ws, core->cycles, (Cycle){0});
        core->cycles.count = core->cycles.capacity; // new memory is zeroed
    }
    return &core->cycles.at[cycle];
}

// The multiplier's ports have low numbers, so other work takes the highest that is free.
static int issue(Core *core, PortSet ports, int cycle) {
    for (; ports; cycle++) {
        Cycle *state = cycle_at(core, cycle);
        PortSet idle = ports & ~(PortSet)state->busy;
        if (idle) {
            state->busy |= (uint16_t)(0x80000000U >> __builtin_clz(idle));
            break;
        }
    }
    return cycle;
}

static PortSet port_range(int first, int count) {
    return ((1U << count) - 1) << first;
}

static int dispatch(Core *core, int slots) {
    core->slots += slots;
    while (core->slots > core->cpu->width || core->waiting >= core->cpu->queue) {
        core->slots = max_int(core->slots - core->cpu->width, 1);
        core->waiting -= cycle_at(core, core->cycle++)->leaving;
    }
    return core->cycle;
}

// `stored` is when the word that it reads was stored, or NOT_FED.
static int loaded_at(Core *core, const Effect *effect, int dispatched, int stored) {
    const Cpu *cpu = core->cpu;
    int issued = issue(core, port_range(FIRST_LOAD_PORT, cpu->loads),
                       latest_of(core->ready, effect->address, dispatched));
    if (stored == NOT_FED)
        return issued + cpu->load_latency;
    int delay = effect->work == WORK_MOVE ? cpu->reload_latency : cpu->forward_latency;
    return max_int(issued + min_int(delay, cpu->load_latency), stored + delay);
}

static bool follows_multiply(Core *core, int cycle) {
    for (int back = 1; back <= min_int(cycle, MULTIPLY_CYCLES); back++)
        if (cycle_at(core, cycle - back)->multiplies)
            return true;
    return false;
}

// Returns the cycle in which the instruction executes.
static int run(Core *core, const Effect *effect, int fed_at) {
    static const Timing bare_access = {0, 1, 0, 0, 0};
    const Timing *timing = effect->work == WORK_MOVE && (effect->loads || effect->stores)
                               ? &bare_access
                               : &core->cpu->timings[effect->work];
    int dispatched = dispatch(core, timing->slots);
    int start = latest_of(core->ready, effect->reads, dispatched);
    if (effect->loads) {
        int stored = effect->slot == NO_SLOT ? fed_at : core->slot_ready[effect->slot];
        start = max_int(start, loaded_at(core, effect, dispatched, stored));
    }
    if (effect->work == WORK_SIMPLE && core->cpu->plain_stall && follows_multiply(core, start))
        start += core->cpu->plain_stall;
    start = issue(core, timing->ports, start);
    if (effect->work == WORK_WIDE_MULTIPLY)
        cycle_at(core, start)->multiplies = true;
    for (int i = 0; i < timing->blocked; i++)
        issue(core, timing->also, start + i + 1);
    int done = start + timing->latency;
    if (effect->stores) {
        issue(core, port_range(FIRST_STORE_PORT, core->cpu->stores), done);
        if (effect->slot != NO_SLOT)
            core->slot_ready[effect->slot] = done;
    }
    if (timing->ports || effect->stores) {
        core->waiting++;
        cycle_at(core, start)->leaving++;
    }
    for (unsigned set = effect->writes; set; set &= set - 1)
        core->ready[__builtin_ctz(set)] = done;
    if (effect->work == WORK_WIDE_MULTIPLY && effect->high != NO_GPR)
        core->ready[effect->high] = ++done;
    core->end = max_int(core->end, done);
    return start;
}

static Core core_new(Workspace *ws, const Cpu *cpu, const Effect *effects, int count) {
    Core core = {.ws = ws, .cpu = cpu, .effects = effects, .count = count};
    for (int i = 0; i < count; i++)
        core.slot_count = max_int(core.slot_count, effects[i].slot + 1);
    core.slot_ready = NEW_ARRAY(ws, int, core.slot_count);
    core.start = NEW_ARRAY(ws, int, count);
    return core;
}

// Runs the code once more, and returns how much later it ends. A load waits for the last run's
// instruction `feeders[load]`; `inputs_ready` is for registers and slots.
static int run_all(Core *core, int overhead, const int *feeders, int inputs_ready) {
    int before = core->end;
    for (int i = 0; i < TRACKED; i++)
        core->ready[i] = inputs_ready;
    for (int i = 0; i < core->slot_count; i++)
        core->slot_ready[i] = inputs_ready;
    dispatch(core, overhead);
    for (int i = 0; i < core->count; i++) {
        int fed_at = feeders && feeders[i] != NOT_FED ? core->start[feeders[i]] : NOT_FED;
        core->start[i] = run(core, &core->effects[i], fed_at);
    }
    core->end = max_int(core->end, core->cycle);
    return core->end - before;
}

// By instruction: the register on entry whose pointer it loads through, or NO_GPR.
static int *pointers_read(const Core *core) {
    int *pointers = workspace_ints(core->ws, core->count, NO_GPR);
    int *in_slot = workspace_ints(core->ws, core->slot_count, NO_GPR);
    int in_register[TRACKED];
    for (int i = 0; i < TRACKED; i++)
        in_register[i] = i;
    for (int i = 0; i < core->count; i++) {
        const Effect *effect = &core->effects[i];
        if (effect->loads && effect->slot == NO_SLOT && effect->address)
            pointers[i] = in_register[__builtin_ctz(effect->address)];
        int moved = NO_GPR;
        if (effect->work == WORK_MOVE && effect->reads)
            moved = in_register[__builtin_ctz(effect->reads)];
        else if (effect->work == WORK_MOVE && effect->slot != NO_SLOT)
            moved = in_slot[effect->slot];
        if (effect->stores && effect->slot != NO_SLOT)
            in_slot[effect->slot] = moved;
        for (unsigned set = effect->writes; set; set &= set - 1)
            in_register[__builtin_ctz(set)] = moved;
    }
    return pointers;
}

static Gpr first_operand(const int *pointers, int count) {
    static const Gpr arguments[] = {RDI, RSI, RDX, RCX, R8, R9};
    for (size_t n = 0; n < sizeof arguments / sizeof *arguments; n++)
        for (int i = 0; i < count; i++)
            if (pointers[i] == arguments[n])
                return arguments[n];
    return NO_GPR;
}

// As in x = x * y: the first operand's words are the highest that the last run stored. Returns NULL
// if the code has no such operand.
static int *find_feeders(const Core *core) {
    const int *pointers = pointers_read(core);
    Gpr operand = first_operand(pointers, core->count);
    IntVec stores = {0};
    int top_loaded = INT_MIN;
    int top_stored = INT_MIN;
    for (int i = 0; i < core->count; i++) {
        const Effect *effect = &core->effects[i];
        if (pointers[i] == operand)
            top_loaded = max_int(top_loaded, effect->word);
        if (effect->stores && effect->slot == NO_SLOT) {
            VEC_PUSH(core->ws, stores, i);
            top_stored = max_int(top_stored, effect->word);
        }
    }
    if (operand == NO_GPR || !stores.count)
        return NULL;
    int *feeders = workspace_ints(core->ws, core->count, NOT_FED);
    for (int i = 0; i < core->count; i++)
        for (int j = 0; pointers[i] == operand && j < stores.count; j++)
            if (stores.at[j] > i &&
                top_stored - core->effects[stores.at[j]].word == top_loaded - core->effects[i].word)
                feeders[i] = stores.at[j];
    return feeders;
}

static void *duplicate(Workspace *ws, const void *items, int count, size_t size) {
    return memcpy(workspace_alloc(ws, size * (size_t)count), items, size * (size_t)count);
}

static Core core_copy(const Core *core) {
    Core copy = *core;
    copy.cycles.at = duplicate(core->ws, core->cycles.at, core->cycles.capacity, sizeof(Cycle));
    copy.slot_ready = NEW_ARRAY(core->ws, int, core->slot_count);
    copy.start = duplicate(core->ws, core->start, core->count, sizeof(int));
    return copy;
}

Cost predict_cost(Workspace *ws, CpuId cpu, const Effect *effects, int count, int saved_registers) {
    // Short code takes several runs to fill the queue.
    int runs = count < 3 * cpus[cpu].queue ? 2 : 1;
    int overhead = CALL_SLOTS + 2 * saved_registers;
    Core apart = core_new(ws, &cpus[cpu], effects, count);
    cycle_at(&apart, count);
    run_all(&apart, overhead, NULL, 0);
    Core chained = core_copy(&apart);
    const int *feeders = find_feeders(&chained);
    Cost cost = {.instructions = count + 2 * saved_registers};
    for (int i = 0; i < runs; i++) {
        cost.throughput += (double)run_all(&apart, overhead, NULL, 0) / runs;
        cost.latency +=
            (double)run_all(&chained, overhead, feeders, feeders ? 0 : chained.end) / runs;
    }
    if (cost.latency < cost.throughput)
        cost.latency = cost.throughput;
    cost.cycles = (cost.latency + cost.throughput) / 2;
    return cost;
}

// The run's length on a core that lacks nothing.
static int critical_path(Workspace *ws, Cpu cpu, const Effect *effects, int count) {
    cpu.width = cpu.queue = INT_MAX;
    cpu.loads = cpu.stores = cpu.plain_stall = 0;
    for (Work work = 0; work < WORK_COUNT; work++)
        cpu.timings[work] = (Timing){.latency = cpu.timings[work].latency};
    Core core = core_new(ws, &cpu, effects, count);
    return run_all(&core, 0, NULL, 0);
}

Timeline predict_timeline(Workspace *ws, CpuId cpu, const Effect *effects, int count) {
    Core core = core_new(ws, &cpus[cpu], effects, count);
    run_all(&core, 0, NULL, 0);
    Timeline timeline = {.start = core.start,
                         .critical_path = critical_path(ws, cpus[cpu], effects, count)};
    for (int i = 0; i < count; i++) {
        const Timing *timing = &cpus[cpu].timings[effects[i].work];
        timeline.dispatch_bound += (double)timing->slots / cpus[cpu].width;
        if (effects[i].work == WORK_MULTIPLY || effects[i].work == WORK_WIDE_MULTIPLY)
            timeline.multiplier_bound += 1.0 / __builtin_popcount(timing->ports);
    }
    return timeline;
}
