// SPDX-License-Identifier: GPL-3.0-or-later
#include "cost/micro.h"

#include "cost/feedback.h"

enum {
    NO_MICRO = -1
};

typedef struct {
    const Cpu *cpu;
    MicroCode code;
    int writer[GPRS_AND_FLAGS];
    int *slot_writer;
} Decoder;

static PortSet port_range(int first, int count) {
    return ((1U << count) - 1) << first;
}

static int add_micro(Decoder *decoder, Micro micro) {
    decoder->code.micros.at[decoder->code.micros.count] = micro;
    return decoder->code.micros.count++;
}

static void add_distance(Micro *micro, int distance) {
    for (int i = 0; i < MOST_NEEDS; i++)
        if (!micro->needs[i] || micro->needs[i] == distance) {
            micro->needs[i] = distance;
            return;
        }
}

static void add_need(Decoder *decoder, int user, int needed) {
    if (needed != NO_MICRO)
        add_distance(&decoder->code.micros.at[user], user - needed);
}

static void add_register_needs(Decoder *decoder, int user, unsigned set) {
    for (; set; set &= set - 1)
        add_need(decoder, user, decoder->writer[__builtin_ctz(set)]);
}

static void set_writer(Decoder *decoder, unsigned set, int micro) {
    for (; set; set &= set - 1)
        decoder->writer[__builtin_ctz(set)] = micro;
}

static int decode_load(Decoder *decoder, const Effect *effect, bool is_fed) {
    const Cpu *cpu = decoder->cpu;
    bool is_move = effect->work == WORK_MOVE;
    int store = effect->slot == NO_SLOT ? NO_MICRO : decoder->slot_writer[effect->slot];
    int forwarded = is_move ? cpu->reload_latency : cpu->forward_latency;
    int load = add_micro(
        decoder, (Micro){.latency = is_fed || store != NO_MICRO ? forwarded : cpu->load_latency,
                         .slots = is_move,
                         .ports = port_range(FIRST_LOAD_PORT, cpu->loads)});
    add_need(decoder, load, store);
    add_register_needs(decoder, load, effect->address);
    return load;
}

static int decode_work(Decoder *decoder, const Effect *effect, int load) {
    const Timing *timing = &decoder->cpu->timings[effect->work];
    int work = add_micro(decoder, (Micro){.latency = timing->latency,
                                          .slots = timing->slots,
                                          .ports = timing->ports,
                                          .is_queued = timing->ports != 0});
    if (effect->work == WORK_MOVE && !timing->ports) {
        set_writer(decoder, effect->writes,
                   effect->reads ? decoder->writer[__builtin_ctz(effect->reads)] : NO_MICRO);
        return work;
    }
    add_need(decoder, work, load);
    add_register_needs(decoder, work, effect->reads);
    set_writer(decoder, effect->writes, work);
    for (int i = 0; i < timing->extras; i++) {
        int extra = add_micro(
            decoder,
            (Micro){.latency = 1, .ports = timing->also, .is_queued = decoder->cpu->binds_early});
        add_need(decoder, extra, work);
        if (i == 0 && effect->high != NO_GPR)
            decoder->writer[effect->high] = extra;
    }
    return work;
}

static int decode_instruction(Decoder *decoder, const Effect *effect, bool is_fed) {
    int last = effect->loads ? decode_load(decoder, effect, is_fed) : NO_MICRO;
    if (effect->work != WORK_MOVE || !(effect->loads || effect->stores))
        last = decode_work(decoder, effect, last);
    else
        set_writer(decoder, effect->writes, last);
    if (!effect->stores)
        return last;
    int store = add_micro(
        decoder, (Micro){.slots = 1, .ports = port_range(FIRST_STORE_PORT, decoder->cpu->stores)});
    add_need(decoder, store, last);
    add_register_needs(decoder, store, effect->reads);
    if (effect->slot != NO_SLOT)
        decoder->slot_writer[effect->slot] = store;
    return store;
}

MicroCode decode(Workspace *ws, const Cpu *cpu, const Effect *effects, int count, int overhead,
                 const int *feeders) {
    int most = overhead;
    for (int i = 0; i < count; i++)
        most += 1 + effects[i].loads + effects[i].stores + cpu->timings[effects[i].work].extras;
    Decoder decoder = {.cpu = cpu,
                       .code = {{NEW_ARRAY(ws, Micro, most), 0, most}, NEW_ARRAY(ws, int, count)},
                       .slot_writer = workspace_ints(ws, count_slots(effects, count), NO_MICRO)};
    set_writer(&decoder, (1U << GPRS_AND_FLAGS) - 1, NO_MICRO);
    for (int i = 0; i < overhead; i++)
        add_micro(&decoder, (Micro){.slots = 1});
    int *first = NEW_ARRAY(ws, int, count);
    for (int i = 0; i < count; i++) {
        first[i] = decoder.code.micros.count;
        decoder.code.executing[i] =
            decode_instruction(&decoder, &effects[i], feeders && feeders[i] != NOT_FED);
    }
    MicroCode code = decoder.code;
    for (int i = 0; feeders && i < count; i++)
        if (feeders[i] != NOT_FED)
            add_distance(&code.micros.at[first[i]],
                         first[i] + code.micros.count - code.executing[feeders[i]]);
    return code;
}
