// SPDX-License-Identifier: GPL-3.0-or-later
// Instructions are dispatched in order, a few a cycle, and each then waits in a queue for its
// operands and a free unit. Older instructions go first, so one sweep places them all.
#include "x86/cost.h"

typedef enum {
    UNIT_NONE,
    UNIT_ALU,
    UNIT_SHIFTER,
    UNIT_MULTIPLIER,
    UNIT_LOAD,
    UNIT_STORE
} Unit;
enum {
    UNIT_COUNT = UNIT_STORE + 1,
    TRACKED = GPR_COUNT + 2
};

// A core between AMD's Zen 3 and Intel's Golden Cove, after their optimisation manuals.
enum {
    DISPATCH_WIDTH = 6,
    QUEUE_ENTRIES = 72,
    LOAD_LATENCY = 4,
    FORWARD_LATENCY = 5
};
static const int unit_counts[UNIT_COUNT] = {
    [UNIT_ALU] = 4, [UNIT_SHIFTER] = 2, [UNIT_MULTIPLIER] = 1, [UNIT_LOAD] = 3, [UNIT_STORE] = 2};

static const struct {
    int latency, slots;
    Unit unit; // a shifter or multiplier also takes an ALU
} works[WORK_COUNT] = {
    [WORK_MOVE] = {0, 1, UNIT_NONE},
    [WORK_ZERO] = {0, 1, UNIT_NONE},
    [WORK_SIMPLE] = {1, 1, UNIT_ALU},
    [WORK_CHAINED] = {1, 1, UNIT_ALU},
    [WORK_SHIFT] = {1, 1, UNIT_SHIFTER},
    [WORK_DOUBLE_SHIFT] = {2, 5, UNIT_SHIFTER},
    [WORK_CONDITIONAL] = {1, 1, UNIT_SHIFTER},
    [WORK_MULTIPLY] = {3, 1, UNIT_MULTIPLIER},
    [WORK_WIDE_MULTIPLY] = {3, 2, UNIT_MULTIPLIER},
};

typedef struct {
    int busy[UNIT_COUNT];
} Cycle;

typedef struct {
    Workspace *ws;
    VEC(Cycle) cycles;
    int ready[TRACKED];
    IntVec slot_ready;
    int queue[QUEUE_ENTRIES]; // when each entry is free
    int slots;                // of dispatch, used or lost so far
    int end;
} Core;

int work_latency(Work work) {
    return works[work].latency;
}

static int latest_of(const Core *core, unsigned set, int cycle) {
    for (; set; set &= set - 1)
        cycle = max_int(cycle, core->ready[__builtin_ctz(set)]);
    return cycle;
}

static int issue(Core *core, Unit unit, int cycle) {
    bool takes_alu = unit == UNIT_SHIFTER || unit == UNIT_MULTIPLIER;
    for (; unit != UNIT_NONE; cycle++) {
        while (core->cycles.count <= cycle)
            VEC_PUSH(core->ws, core->cycles, (Cycle){{0}});
        int *busy = core->cycles.at[cycle].busy;
        if (busy[unit] < unit_counts[unit] &&
            (!takes_alu || busy[UNIT_ALU] < unit_counts[UNIT_ALU])) {
            busy[unit]++;
            busy[UNIT_ALU] += takes_alu;
            break;
        }
    }
    return cycle;
}

static int *slot_ready(Core *core, int slot) {
    vec_extend(core->ws, &core->slot_ready, slot + 1, 0);
    return &core->slot_ready.at[slot];
}

static int loaded_at(Core *core, const Effect *effect, int dispatched) {
    int cycle = issue(core, UNIT_LOAD, latest_of(core, effect->address, dispatched)) + LOAD_LATENCY;
    if (effect->slot == NO_SLOT)
        return cycle;
    // Recent cores rename a plain reload to the register that was stored.
    return max_int(cycle, *slot_ready(core, effect->slot) +
                              (effect->work == WORK_MOVE ? 1 : FORWARD_LATENCY));
}

static void run(Core *core, const Effect *effect) {
    int *entry = core->queue;
    for (int i = 1; i < QUEUE_ENTRIES; i++)
        if (core->queue[i] < *entry)
            entry = &core->queue[i];
    core->slots = max_int(core->slots, *entry * DISPATCH_WIDTH) + works[effect->work].slots;
    int dispatched = (core->slots - 1) / DISPATCH_WIDTH;

    int start = latest_of(core, effect->reads, dispatched);
    if (effect->loads)
        start = max_int(start, loaded_at(core, effect, dispatched));
    start = issue(core, works[effect->work].unit, start);
    int done = start + works[effect->work].latency;
    if (effect->work == WORK_WIDE_MULTIPLY)
        issue(core, UNIT_ALU, start); // the second word needs a way out
    if (effect->stores) {
        start = issue(core, UNIT_STORE, latest_of(core, effect->address, done));
        if (effect->slot != NO_SLOT)
            *slot_ready(core, effect->slot) = done;
    }
    if (works[effect->work].unit != UNIT_NONE || effect->stores)
        *entry = start;
    for (unsigned set = effect->writes; set; set &= set - 1)
        core->ready[__builtin_ctz(set)] = done;
    if (effect->work == WORK_WIDE_MULTIPLY && effect->high != NO_GPR)
        core->ready[effect->high] = ++done;
    core->end = max_int(core->end, max_int(start, done));
}

Cost predict_cost(Workspace *ws, const Effect *effects, int count, int saved_registers) {
    Core core = {.ws = ws, .slots = saved_registers};
    for (int i = 0; i < count; i++)
        run(&core, &effects[i]);
    // Calls overlap unless each needs the last one's result, and a shared core halves the width,
    // so every instruction costs something even off the critical path.
    int instructions = count + 2 * saved_registers;
    double dispatch = (double)(core.slots + saved_registers) / DISPATCH_WIDTH;
    double alone = core.end > dispatch ? core.end : dispatch;
    return (Cost){instructions, (2 * alone + dispatch) / 3 + instructions / 20.0};
}
