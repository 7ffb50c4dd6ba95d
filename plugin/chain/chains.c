// SPDX-License-Identifier: GPL-3.0-or-later
#include "chain/chains.h"

// Code whose carries run on to the top after each word grows with the square of its sum.
enum {
    TEMPS_A_VALUE = 4,
    SPARE_TEMPS = 500
};

Chains *chains_new(Workspace *ws, const Region *region, Choices choices) {
    Chains *chains = NEW(ws, Chains);
    *chains = (Chains){.ws = ws,
                       .region = region,
                       .temps = {.ws = ws},
                       .oracle = {.chosen = choices},
                       .origin = outside_sums(NO_VALUE)};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        chains->outputs[gpr] = NO_TEMP;
    return chains;
}

int chain_arrival(const Chains *chains, Temp temp) {
    return temp != NO_TEMP && temp < chains->arrival.count ? chains->arrival.at[temp] : 0;
}

static void set_arrival(Chains *chains, Temp temp, int cycle) {
    vec_extend(chains->ws, &chains->arrival, temp + 1, 0);
    if (temp != NO_TEMP)
        chains->arrival.at[temp] = cycle;
}

static Temp still_valid(const Chains *chains, Temp temp) {
    bool has_copy =
        temp != NO_TEMP && temp < chains->copies.count && chains->copies.at[temp] != NO_TEMP;
    return has_copy ? chains->copies.at[temp] : temp;
}

Temp chain_digit(Chains *chains, uint64_t max) {
    if (chains->temps.count > TEMPS_A_VALUE * chains->region->nodes.count + SPARE_TEMPS)
        refuse(chains->ws, "the new code would be several times as long");
    Temp temp = temp_new(&chains->temps, TEMP_COMPUTED, 0, chains->origin.value);
    chain_temp(chains, temp)->max = max;
    chain_temp(chains, temp)->maker = chains->links.count;
    return temp;
}

static Link *append(Chains *chains, LinkKind kind, const Temp in[3], int results, int cycles) {
    Link link = {.kind = kind,
                 .out = {NO_TEMP, NO_TEMP},
                 .store = NO_VALUE,
                 .shape = chains->oracle.shape,
                 .starts_operation = chains->starts_operation,
                 .origin = chains->origin};
    int start = 0;
    for (int i = 0; i < 3; i++) {
        link.in[i] = still_valid(chains, in[i]);
        start = max_int(start, chain_arrival(chains, link.in[i]));
    }
    for (int i = 0; i < results; i++) {
        link.out[i] = chain_digit(chains, UINT64_MAX);
        set_arrival(chains, link.out[i], start + cycles + i);
    }
    chains->starts_operation = false;
    int index = VEC_PUSH(chains->ws, chains->links, link);
    return &chains->links.at[index];
}

Temp chain_operation(Chains *chains, IrOp op, const Temp in[3], int64_t number) {
    int cycles = op == IR_MUL ? MULTIPLY_CYCLES : op == IR_SHRD ? 2 : 1;
    Link *link = append(chains, LINK_OPERATION, in, 1, cycles);
    link->op = op;
    link->number = number;
    return link->out[0];
}

Temp chain_product(Chains *chains, Temp a, Temp b) {
    return append(chains, LINK_PRODUCT, (Temp[]){a, b, NO_TEMP}, 2, MULTIPLY_CYCLES)->out[0];
}

void chain_store(Chains *chains, Temp stored, Temp base, Value store) {
    Link *link = append(chains, LINK_STORE, (Temp[]){stored, base, NO_TEMP}, 0, 0);
    link->number = (int64_t)ir_node(chains->region, store)->imm;
    link->store = store;
}

void chain_pass(Chains *chains, Pass pass) {
    pass.carry_in = still_valid(chains, pass.carry_in);
    int cycle = chain_arrival(chains, pass.carry_in);
    for (PassColumn *column = pass.columns; column < pass.columns + pass.count; column++) {
        for (int i = 0; i < column->count; i++) {
            column->words[i] = still_valid(chains, column->words[i]);
            cycle = max_int(cycle, chain_arrival(chains, column->words[i]));
        }
        set_arrival(chains, column->digit, ++cycle + (column->count == COLUMN_CAPACITY));
    }
    append(chains, LINK_PASS, (Temp[]){NO_TEMP, NO_TEMP, NO_TEMP}, 0, 0)->pass = pass;
}

Temp chain_held(Chains *chains, Temp temp) {
    if (chain_temp(chains, temp)->kind == TEMP_LOADED && still_valid(chains, temp) == temp) {
        chains->origin = outside_sums(chain_temp(chains, temp)->load);
        Temp copy = append(chains, LINK_COPY, (Temp[]){temp, NO_TEMP, NO_TEMP}, 1, 0)->out[0];
        chain_temp(chains, copy)->max = chain_temp(chains, temp)->max;
        vec_extend(chains->ws, &chains->copies, temp + 1, NO_TEMP);
        chains->copies.at[temp] = copy;
    }
    return still_valid(chains, temp);
}

static void add_use(const Chains *chains, Temp temp, IntVec *uses) {
    if (temp == NO_TEMP)
        return;
    VEC_PUSH(chains->ws, *uses, temp);
    add_use(chains, chain_temp(chains, temp)->base, uses);
}

void link_uses(const Chains *chains, const Link *link, IntVec *uses) {
    uses->count = 0;
    for (int i = 0; i < 3; i++)
        add_use(chains, link->in[i], uses);
    if (link->kind != LINK_PASS)
        return;
    add_use(chains, link->pass.carry_in, uses);
    for (int column = 0; column < link->pass.count; column++)
        for (int i = 0; i < link->pass.columns[column].count; i++)
            add_use(chains, link->pass.columns[column].words[i], uses);
}

void chains_reorder(Chains *chains, const IntVec *order) {
    int *moved_to = workspace_ints(chains->ws, chains->links.count, NO_MAKER);
    Link *links = NEW_ARRAY(chains->ws, Link, order->count);
    for (int place = 0; place < order->count; place++) {
        moved_to[order->at[place]] = place;
        links[place] = chains->links.at[order->at[place]];
    }
    chains->links.at = links;
    chains->links.count = chains->links.capacity = order->count;
    VEC_EACH (temp, chains->temps)
        if (temp->maker != NO_MAKER)
            temp->maker = moved_to[temp->maker];
}

static void keep_maker(const Chains *chains, Temp temp, bool *is_live) {
    if (temp != NO_TEMP && chain_temp(chains, temp)->maker != NO_MAKER)
        is_live[chain_temp(chains, temp)->maker] = true;
}

void chains_remove_dead_links(Chains *chains) {
    bool *is_live = NEW_ARRAY(chains->ws, bool, chains->links.count);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        keep_maker(chains, chains->outputs[gpr], is_live);
    IntVec uses = {0};
    for (int index = chains->links.count - 1; index >= 0; index--) {
        is_live[index] |= chains->links.at[index].kind == LINK_STORE;
        if (!is_live[index])
            continue;
        link_uses(chains, &chains->links.at[index], &uses);
        VEC_EACH (use, uses)
            keep_maker(chains, *use, is_live);
    }
    IntVec order = {0};
    for (int index = 0; index < chains->links.count; index++)
        if (is_live[index])
            VEC_PUSH(chains->ws, order, index);
    chains_reorder(chains, &order);
}
