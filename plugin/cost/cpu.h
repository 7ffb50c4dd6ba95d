// SPDX-License-Identifier: GPL-3.0-or-later
// Processor models, as far as integer arithmetic needs them. cpus.def holds the numbers.
#ifndef DUALCARRY_COST_CPU_H
#define DUALCARRY_COST_CPU_H

#include <stdbool.h>

typedef enum {
    WORK_MOVE, // between registers, or a bare load or store
    WORK_ZERO,
    WORK_SIMPLE,  // add, logic, a move of an immediate
    WORK_ADDRESS, // lea
    WORK_CHAINED, // adc, sbb, adcx, adox
    WORK_SHIFT,
    WORK_DOUBLE_SHIFT,
    WORK_CONDITIONAL, // setcc, cmov
    WORK_MULTIPLY,
    WORK_WIDE_MULTIPLY,
    WORK_COUNT
} Work;

// Execution ports, one bit each, from bit 0 up to bit 7.
typedef unsigned PortSet;

typedef struct {
    int latency;   // the high word of a wide multiply takes one more
    int slots;     // of dispatch
    PortSet ports; // it takes one of these for a cycle; none if renaming does the work
    int extras;    // further operations, each on one of the `also` ports
    PortSet also;
} Timing;

typedef enum {
#define CPU(id, ...) MODEL_##id,
#include "cost/cpus.def"
#undef CPU
    MODEL_COUNT
} CpuId;

enum {
    MOST_TUNINGS = 12
};

typedef struct {
    const char *name;
    const char *tunings[MOST_TUNINGS + 1]; // the -mtune names that choose it
    int width;                             // instructions dispatched in a cycle
    int window;                            // instructions between dispatch and retirement
    int queue;                             // of those, how many can wait for an ALU
    int loads, stores;                     // in a cycle
    int load_latency;
    int reload_latency, forward_latency; // from a store to a move, and to any other reader
    // It gives an instruction its port at dispatch. On the multiplier's, an ADD then waits for a
    // gap in the stream of products, since one result leaves the port in a cycle.
    bool binds_early;
    CpuId partner; // unless generic, a second model whose prediction counts as much
    Timing timings[WORK_COUNT];
} Cpu;

extern const Cpu cpus[MODEL_COUNT];

// These give the generic model for a processor that has none of its own.
bool cpu_for_name(const char *name, CpuId *id); // a model's name, a -mtune name or "native"
CpuId cpu_for_signature(bool is_amd, unsigned family, unsigned model);
CpuId cpu_of_host(void);

#endif
