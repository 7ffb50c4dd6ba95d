// SPDX-License-Identifier: GPL-3.0-or-later
// Folding and value numbering keep the number of every value.
#include "random-region.h"
#include "simulate.h"

static int values_saved;

// Builds each node again, folded and hashed, into `folded`. Returns the new value of each old one.
static Value *fold_into(Region *folded, const Region *region) {
    Value *renamed = NEW_ARRAY(region->ws, Value, region->nodes.count);
    for (Value value = 0; value < region->nodes.count; value++) {
        Node node = *ir_node(region, value);
        if (node.op == IR_SECOND)
            continue;
        for (int i = 0; i < ir_ops[node.op].operands; i++)
            node.in[i] = renamed[node.in[i]];
        ValuePair built = ir_build(folded, node);
        renamed[value] = built.low;
        if (ir_ops[node.op].results == 2)
            renamed[value + 1] = built.high;
    }
    return renamed;
}

static void compare_values(void *argument) {
    Trial *trial = argument;
    const Region *region = trial->subject = random_region(trial->ws, 30);
    Region *folded = region_new(trial->ws);
    const Value *renamed = fold_into(folded, region);
    values_saved += region->nodes.count - folded->nodes.count;
    for (int run = 0; run < 8; run++) {
        State state = random_state();
        State same_state = state;
        const uint64_t *expected = run_region(region, &state);
        uint64_t *actual = run_region(folded, &same_state);
        ir_evaluate(folded, actual);
        for (Value value = 0; value < region->nodes.count; value++) {
            Address address = ir_address(folded, renamed[value]);
            if (actual[renamed[value]] != expected[value])
                refuse(trial->ws, "v%d changed", value);
            if (actual[address.base] + (uint64_t)address.offset != expected[value])
                refuse(trial->ws, "v%d changed as an address", value);
        }
    }
}

static void check_numbering(void) {
    Workspace *ws = workspace_new();
    Region *region = region_new(ws);
    Value x = ir_leaf(region, IR_INPUT, RAX);
    Value y = ir_leaf(region, IR_INPUT, RCX);
    Value zero = ir_const(region, 0);
    ValuePair sum = ir_add(region, x, y, zero);
    expect("addends commute", ir_add(region, zero, y, x).low == sum.low);
    expect("factors commute", ir_mul(region, x, y).high == ir_mul(region, y, x).high);
    expect("a difference does not commute",
           ir_sub(region, x, y, zero).low != ir_sub(region, y, x, zero).low);
    expect("comparing a sum with its addend gives the carry",
           ir_sub(region, sum.low, x, zero).high == sum.high);
    Value first = ir_load(region, (Address){x, 0}, 8, 0);
    expect("loads are not hashed", ir_load(region, (Address){x, 0}, 8, 0) != first);
    workspace_free(ws);
}

// Groups are distinct if their sum is a multiple of three, and are declared so in no order.
static void check_many_groups(void) {
    enum {
        GROUPS = 101
    };
    Workspace *ws = workspace_new();
    Region *region = region_new(ws);
    for (int i = 0; i < GROUPS * GROUPS; i++) {
        int pair = i * 7919 % (GROUPS * GROUPS);
        if ((pair / GROUPS + pair % GROUPS) % 3 == 0)
            ir_declare_distinct(region, pair / GROUPS, pair % GROUPS);
    }
    bool all_right = true;
    for (int group = 0; group < GROUPS; group++)
        for (int other = 0; other < GROUPS; other++)
            all_right &= ir_are_distinct(region, group, other) == ((group + other) % 3 == 0);
    expect("of many groups, just the declared pairs are distinct", all_right);
    workspace_free(ws);
}

int main(void) {
    check_property("folding keeps every value", 2000, compare_values);
    expect("folding removes values", values_saved > 2000);
    check_numbering();
    check_many_groups();
    return 0;
}
