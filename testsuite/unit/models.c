// SPDX-License-Identifier: GPL-3.0-or-later
// Processors find their models, and each model keeps to its own bounds.
#include "cases.h"
#include "cost/cost.h"

enum {
    LENGTH = 240
};

static bool is_named(const char *name, CpuId expected) {
    CpuId id;
    return cpu_for_name(name, &id) && id == expected;
}

// Of a long run of one instruction, without what any code pays for its length.
static double cycles_each(Workspace *ws, CpuId cpu, Work work, unsigned reads) {
    Effect effects[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        effects[i] = (Effect){work, reads, gpr_bit(RAX), .slot = NO_SLOT, .high = NO_GPR};
    return (double)predict_timeline(ws, cpu, effects, LENGTH).start[LENGTH - 1] / LENGTH;
}

static bool is_near(double figure, double expected) {
    return figure > 0.95 * expected && figure < 1.05 * expected;
}

// Whether independent work behind a chain of this many multiplies starts before the fifth of them.
static bool overtakes(Workspace *ws, CpuId cpu, int multiplies) {
    Effect effects[LENGTH];
    for (int i = 0; i < multiplies; i++)
        effects[i] =
            (Effect){WORK_MULTIPLY, gpr_bit(RAX), gpr_bit(RAX), .slot = NO_SLOT, .high = NO_GPR};
    effects[multiplies] = (Effect){WORK_SIMPLE, 0, gpr_bit(RCX), .slot = NO_SLOT, .high = NO_GPR};
    const int *start = predict_timeline(ws, cpu, effects, multiplies + 1).start;
    return start[multiplies] < start[4];
}

int main(void) {
    expect("AMD's families", cpu_for_signature(true, 0x19, 0x21) == MODEL_ZEN3 &&
                                 cpu_for_signature(true, 0x19, 0x11) == MODEL_ZEN4 &&
                                 cpu_for_signature(true, 0x19, 0x61) == MODEL_ZEN4 &&
                                 cpu_for_signature(true, 0x1a, 0x02) == MODEL_ZEN5);
    expect("Intel's models", cpu_for_signature(false, 6, 0x55) == MODEL_SKYLAKE &&
                                 cpu_for_signature(false, 6, 0x6a) == MODEL_ICE_LAKE &&
                                 cpu_for_signature(false, 6, 0x8f) == MODEL_GOLDEN_COVE &&
                                 cpu_for_signature(false, 6, 0xbe) == MODEL_GENERIC);
    expect("names", is_named("Zen 4", MODEL_ZEN4) && is_named("znver5", MODEL_ZEN5) &&
                        is_named("ice_lake", MODEL_ICE_LAKE) && is_named("native", cpu_of_host()) &&
                        !is_named("zen", MODEL_GENERIC));

    Workspace *ws = workspace_new();
    for (CpuId cpu = 0; cpu < MODEL_COUNT; cpu++) {
        const Cpu *model = &cpus[cpu];
        int ports = __builtin_popcount(model->timings[WORK_CHAINED].ports);
        expect(workspace_format(ws, "%s keeps to latency, ports and width", model->name),
               is_near(cycles_each(ws, cpu, WORK_MULTIPLY, gpr_bit(RAX)), 3) &&
                   is_near(cycles_each(ws, cpu, WORK_CHAINED, 0), 1.0 / ports) &&
                   is_near(cycles_each(ws, cpu, WORK_ZERO, 0), 1.0 / model->width));
    }
    expect("Zen 3 waits behind a full scheduler",
           overtakes(ws, MODEL_ZEN3, 20) && !overtakes(ws, MODEL_ZEN3, 32));
    workspace_free(ws);
    return 0;
}
