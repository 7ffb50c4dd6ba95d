// SPDX-License-Identifier: GPL-3.0-or-later
// The processor renames registers and flags, so an instruction waits only for what it reads.
#include "page/flow.h"

typedef struct {
    Workspace *ws;
    const int *done;
    Effect *effects;
    Flow *flows;
} FlowTracer;

static const char *location_name(int location) {
    if (location < GPR_COUNT)
        return gpr_name(location, 8);
    return gpr_bit(location) == FLAG_CF ? "CF" : "OF";
}

static int ready_at(const FlowTracer *tracer, int producer, int location) {
    if (producer == FROM_ENTRY)
        return 0;
    const Effect *effect = &tracer->effects[producer];
    bool is_high = effect->work == WORK_WIDE_MULTIPLY && effect->high == location;
    int ready = tracer->done[producer] + is_high;
    // A copy that renaming performs is done before its value is there.
    VEC_EACH (wait, tracer->flows[producer].waits)
        ready = max_int(ready, wait->ready);
    return ready;
}

static void find_waits(const FlowTracer *tracer, const Code *code) {
    Workspace *ws = tracer->ws;
    int *writers = workspace_ints(ws, GPRS_AND_FLAGS, FROM_ENTRY);
    int *slot_writers = workspace_ints(ws, code->slots, FROM_ENTRY);
    for (int i = 0; i < code->instructions.count; i++) {
        const Effect *effect = &tracer->effects[i];
        Flow *flow = &tracer->flows[i];
        for (int at = 0; at < GPRS_AND_FLAGS; at++) {
            if (gpr_in(effect->reads | effect->address, at))
                VEC_PUSH(ws, flow->waits,
                         (Wait){location_name(at), writers[at], ready_at(tracer, writers[at], at)});
            if (gpr_in(effect->writes, at))
                writers[at] = i;
        }
        if (effect->slot == NO_SLOT)
            continue;
        int *writer = &slot_writers[effect->slot];
        if (effect->loads)
            VEC_PUSH(ws, flow->waits,
                     (Wait){workspace_format(ws, "slot%d", effect->slot), *writer,
                            ready_at(tracer, *writer, NO_GPR)});
        if (effect->stores)
            *writer = i;
    }
}

// An instruction is on a chain if it reads that flag, or computes it for one that does.
static void find_chains_and_pressure(const FlowTracer *tracer, int count, GprSet usable,
                                     unsigned live) {
    for (int i = count - 1; i >= 0; i--) {
        const Effect *effect = &tracer->effects[i];
        unsigned computed = effect->work == WORK_ZERO ? 0 : effect->writes & live;
        tracer->flows[i].chain = (effect->reads & FLAGS ? effect->reads : computed) & FLAGS;
        tracer->flows[i].live = __builtin_popcount(live & usable);
        live = (live & ~effect->writes) | effect->reads | effect->address;
    }
}

Flow *trace_flow(Workspace *ws, const Code *code, const Target *target, GprSet results,
                 const int *done) {
    int count = code->instructions.count;
    FlowTracer tracer = {ws, done, NEW_ARRAY(ws, Effect, count), NEW_ARRAY(ws, Flow, count)};
    for (int i = 0; i < count; i++)
        tracer.effects[i] = instruction_effect(&code->instructions.at[i]);
    find_waits(&tracer, code);
    find_chains_and_pressure(&tracer, count, target->usable, results);
    return tracer.flows;
}
