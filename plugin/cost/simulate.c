// SPDX-License-Identifier: GPL-3.0-or-later
// Operations are dispatched and retired in order, a few a cycle. In between, each waits for its
// operands and a free port, and older ones go first.
#include "cost/simulate.h"

#include <limits.h>

enum {
    NOT_DONE = INT_MAX,
    NOBODY = -1,
    PORT_COUNT = 16,
    MULTIPLY_LATENCY = 3,
    HORIZON = 16 // more than any latency
};

// An operation that has been dispatched. Until it is ready it is in one list: of those that wait
// for another to execute, or of those whose last operand comes in a certain cycle.
typedef struct {
    const Micro *micro;
    PortSet ports;
    int next;
    int first_waiter;
} InFlight;

// A place in the repeated code.
typedef struct {
    int number, run, index;
} Cursor;

typedef struct {
    const Cpu *cpu;
    const Micro *micros;
    int length, total;
    Simulation result;
    int cycle;
    Cursor dispatched, retired;
    int slots; // left in this cycle; negative if the last one took too many
    int in_window, in_queue;
    InFlight *operations;
    int due[HORIZON]; // lists, by cycle
    int *ready;       // oldest first
    int ready_count;
    int bound[PORT_COUNT];             // how many waiters have each port for their own
    PortSet started[MULTIPLY_LATENCY]; // ports that began a long operation, by cycle
} Core;

static void advance(const Core *core, Cursor *cursor) {
    cursor->number++;
    if (++cursor->index == core->length) {
        cursor->index = 0;
        cursor->run++;
    }
}

static void retire(Core *core) {
    Cursor *next = &core->retired;
    for (int slots = 0; slots < core->cpu->width && next->number < core->dispatched.number &&
                        core->result.done[next->number] <= core->cycle;) {
        slots += core->micros[next->index].slots;
        core->in_window -= core->micros[next->index].slots;
        if (next->index == core->length - 1)
            core->result.ends[next->run] = core->cycle;
        advance(core, next);
    }
}

static void make_ready(Core *core, int number) {
    int place = core->ready_count++;
    for (; place > 0 && core->ready[place - 1] > number; place--)
        core->ready[place] = core->ready[place - 1];
    core->ready[place] = number;
}

static void await_operands(Core *core, int number) {
    InFlight *operation = &core->operations[number];
    const int *needs = operation->micro->needs;
    int cycle = core->cycle;
    int *list = NULL;
    for (int i = 0; i < MOST_NEEDS && needs[i] && cycle != NOT_DONE; i++) {
        int needed = number - needs[i];
        if (needed < 0 || core->result.done[needed] <= cycle)
            continue;
        cycle = core->result.done[needed];
        list = cycle == NOT_DONE ? &core->operations[needed].first_waiter
                                 : &core->due[cycle % HORIZON];
    }
    if (!list) {
        make_ready(core, number);
        return;
    }
    operation->next = *list;
    *list = number;
}

// The ports that other work leaves alone, so that the ready products can start.
static PortSet kept_for_products(const Core *core) {
    PortSet kept = 0;
    for (int place = 0; place < core->ready_count; place++) {
        const InFlight *operation = &core->operations[core->ready[place]];
        PortSet others = operation->ports & ~kept;
        if (operation->micro->latency == MULTIPLY_LATENCY)
            kept |= others & -others;
    }
    return kept;
}

// The ports on which a one-cycle result would meet the product that was begun two cycles ago.
static PortSet crowded_ports(const Core *core) {
    PortSet ports = core->started[(core->cycle + 1) % MULTIPLY_LATENCY];
    return ports ? ports | core->cpu->timings[WORK_WIDE_MULTIPLY].also : 0;
}

static void execute(Core *core) {
    int cycle = core->cycle;
    for (int *due = &core->due[cycle % HORIZON]; *due != NOBODY; *due = core->operations[*due].next)
        make_ready(core, *due);
    PortSet avoided = core->cpu->binds_early ? crowded_ports(core) : kept_for_products(core);
    PortSet started = 0;
    PortSet busy = 0;
    int kept = 0;
    for (int place = 0; place < core->ready_count; place++) {
        int number = core->ready[place];
        const InFlight *operation = &core->operations[number];
        int latency = operation->micro->latency;
        // On its own port, a high word is the result that the others give way to.
        bool gives_way = latency == 1 && (operation->micro->slots || !core->cpu->binds_early);
        PortSet idle = operation->ports & ~(gives_way ? busy | avoided : busy);
        if (!idle) {
            core->ready[kept++] = number;
            continue;
        }
        // The multiplier's ports have low numbers, so other work takes the highest that is free.
        int port = 31 - __builtin_clz(idle);
        busy |= 1U << port;
        started |= (PortSet)(latency == MULTIPLY_LATENCY) << port;
        core->result.done[number] = cycle + latency;
        core->in_queue -= operation->micro->is_queued;
        core->bound[port]--;
        for (int waiter = operation->first_waiter, next; waiter != NOBODY; waiter = next) {
            next = core->operations[waiter].next;
            await_operands(core, waiter);
        }
    }
    core->ready_count = kept;
    core->started[cycle % MULTIPLY_LATENCY] = started;
}

// Even dispatch slots take the port with the fewest waiters, and odd ones the next, unless that has
// three more. Abel and Reineke measured this for their simulator uiCA (ICS 2022).
static int bind_port(const int *waiters, PortSet ports, bool is_odd) {
    int best = -1;
    int second = -1;
    while (ports) {
        int port = 31 - __builtin_clz(ports);
        ports ^= 1U << port;
        if (best < 0 || waiters[port] < waiters[best]) {
            second = best;
            best = port;
        } else if (second < 0 || waiters[port] < waiters[second]) {
            second = port;
        }
    }
    return is_odd && second >= 0 && waiters[second] - waiters[best] < 3 ? second : best;
}

// `waiters` is how the ports stood when the cycle began.
static void dispatch(Core *core, const int *waiters) {
    const Cpu *cpu = core->cpu;
    Cursor *next = &core->dispatched;
    core->slots = min_int(core->slots, 0) + cpu->width;
    for (; next->number < core->total && core->slots > 0 && core->in_window < cpu->window &&
           core->in_queue < cpu->queue;
         advance(core, next)) {
        const Micro *micro = &core->micros[next->index];
        PortSet ports = micro->ports;
        if (cpu->binds_early && (ports & ALU_PORTS)) {
            // Where in a cycle the code starts depends on the caller, so the runs take turns.
            int slot = cpu->width - core->slots + (next->run + 1) / 2;
            int port = bind_port(waiters, ports, slot % 2);
            core->bound[port]++;
            ports = 1U << port;
        }
        core->slots -= micro->slots;
        core->in_window += micro->slots;
        core->in_queue += micro->is_queued;
        core->result.done[next->number] = ports ? NOT_DONE : core->cycle;
        core->operations[next->number] = (InFlight){micro, ports, NOBODY, NOBODY};
        if (ports)
            await_operands(core, next->number);
    }
}

Simulation simulate(Workspace *ws, const Cpu *cpu, const MicroCode *code, int runs) {
    int total = code->micros.count * runs;
    Core core = {.cpu = cpu,
                 .micros = code->micros.at,
                 .length = code->micros.count,
                 .total = total,
                 .result = {NEW_ARRAY(ws, int, total), NEW_ARRAY(ws, int, runs)},
                 .operations = NEW_ARRAY(ws, InFlight, total),
                 .ready = NEW_ARRAY(ws, int, total)};
    for (int i = 0; i < HORIZON; i++)
        core.due[i] = NOBODY;
    for (; core.retired.number < total; core.cycle++) {
        int waiters[FIRST_LOAD_PORT];
        for (int port = 0; port < FIRST_LOAD_PORT; port++)
            waiters[port] = core.bound[port];
        retire(&core);
        execute(&core);
        dispatch(&core, waiters);
    }
    return core.result;
}
