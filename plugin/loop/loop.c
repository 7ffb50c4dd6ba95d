// SPDX-License-Identifier: GPL-3.0-or-later
#include "loop/loop.h"

#include "algebra/halves.h"
#include "algebra/normal.h"
#include "algebra/word.h"
#include "check/alike.h"
#include "ir/text.h"

#include <inttypes.h>

static bool is_input(const Region *region, Value value, int variable) {
    const Node *node = ir_node(region, value);
    return node->op == IR_INPUT && node->imm == (uint64_t)variable;
}

bool loop_carries(const Loop *loop, int variable) {
    const Region *body = loop->body;
    return loop_has_variable(loop, variable) &&
           !is_input(body, ir_address(body, body->outputs[variable]).base, variable);
}

bool loop_reads(const Loop *loop, int variable) {
    const bool *live = ir_live_values(loop->body);
    for (Value value = 0; value < loop->body->nodes.count; value++)
        if (live[value] && is_input(loop->body, value, variable))
            return true;
    return false;
}

int64_t loop_step(const Loop *loop, int variable) {
    if (!loop_has_variable(loop, variable) || loop_carries(loop, variable))
        return 0;
    return ir_address(loop->body, loop->body->outputs[variable]).offset;
}

void append_region(Region *into, const Region *body, Value values[MOST_VARIABLES]) {
    Value *renamed = NEW_ARRAY(into->ws, Value, body->nodes.count);
    for (Value value = 0; value < body->nodes.count; value++) {
        Node node = *ir_node(body, value);
        if (node.op == IR_INPUT)
            renamed[value] = values[node.imm];
        if (node.op == IR_INPUT || node.op == IR_SECOND)
            continue;
        for (int i = 0; i < ir_ops[node.op].operands; i++)
            node.in[i] = renamed[node.in[i]];
        if (ir_is_access(&node)) {
            Address address = ir_address(into, node.in[0]);
            node.in[0] = address.base;
            node.imm += (uint64_t)address.offset;
            node.group = into->nodes.count;
        }
        into->line = node.line ? node.line : into->line;
        ValuePair built = ir_build(into, node);
        renamed[value] = built.low;
        if (built.high != NO_VALUE)
            renamed[value + 1] = built.high;
    }
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (body->outputs[variable] != NO_VALUE)
            values[variable] = renamed[body->outputs[variable]];
}

static Region *simplified_and_checked(const Region *region) {
    Region *simplified = ir_simplify(region);
    check_simplification(region, simplified);
    return simplified;
}

// The body on variables that are cut down to their masks.
static Region *masked_body(const Loop *loop, const uint64_t masks[MOST_VARIABLES]) {
    Region *body = region_new(loop->body->ws);
    Value values[MOST_VARIABLES];
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        values[variable] = ir_bitwise(body, IR_AND, ir_leaf(body, IR_INPUT, variable),
                                      ir_const(body, masks[variable]));
    append_region(body, loop->body, values);
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_has_variable(loop, variable))
            body->outputs[variable] = values[variable];
    return simplified_and_checked(body);
}

static uint64_t mask_for(uint64_t max) {
    return max <= 1 ? max : UINT64_MAX;
}

// Returns whether a trip can leave the masks, which then grow.
static bool widen_masks(const Region *body, uint64_t masks[MOST_VARIABLES]) {
    Normal *normal = normal_new(body->ws, body, (Cuts){0});
    bool widened = false;
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        if (masks[variable] == UINT64_MAX)
            continue;
        Word next = word_refined(normal->algebra, *normal_word(normal, body->outputs[variable]));
        if (next.max > masks[variable]) {
            masks[variable] = mask_for(next.max);
            widened = true;
        }
    }
    return widened;
}

// The masks hold on entry, and grow until a trip keeps them: by induction they then always hold.
Loop loop_simplify(const Loop *loop) {
    uint64_t masks[MOST_VARIABLES];
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        masks[variable] =
            loop_carries(loop, variable) ? mask_for(loop->initial_max[variable]) : UINT64_MAX;
    Loop simplified = *loop;
    simplified.body = join_halves(ir_simplify(loop->body));
    check_simplification(loop->body, simplified.body);
    Region *body;
    do
        body = masked_body(&simplified, masks);
    while (widen_masks(body, masks));

    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (!masks[variable])
            body->outputs[variable] = NO_VALUE;
        else if (masks[variable] == 1)
            simplified.bits |= gpr_bit(variable);
    simplified.body = simplified_and_checked(body);
    return simplified;
}

Value loop_input(const Loop *loop, Region *region, int variable, Gpr gpr) {
    Value input = ir_leaf(region, IR_INPUT, gpr);
    return gpr_in(loop->bits, variable) ? ir_truncate(region, input, 1) : input;
}

// The two overlap only if the difference of their pointers is one that the gap rules out.
static bool gap_parts(const Region *region, const Setting *setting, const Gap *gap,
                      const Node *store, const Node *load) {
    int64_t meeting = (int64_t)(load->imm - store->imm);
    return is_input(region, store->in[0], setting->home[gap->stored]) &&
           is_input(region, load->in[0], setting->home[gap->loaded]) &&
           meeting - store->size + 1 >= gap->least && meeting + load->size - 1 <= gap->most;
}

static void declare_gap(Region *region, const Setting *setting, const Gap *gap) {
    VEC_EACH (store, region->nodes)
        VEC_EACH (load, region->nodes)
            if (store->op == IR_STORE && load->op == IR_LOAD &&
                gap_parts(region, setting, gap, store, load))
                ir_declare_distinct(region, store->group, load->group);
}

Region *loop_unroll(Workspace *ws, const Loop *loop, const Setting *setting, int trips) {
    Region *region = region_new(ws);
    Value values[MOST_VARIABLES];
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        values[variable] = loop_has_variable(loop, variable)
                               ? loop_input(loop, region, variable, setting->home[variable])
                               : NO_VALUE;
    for (int trip = 0; trip < trips; trip++)
        append_region(region, loop->body, values);
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_has_variable(loop, variable))
            region->outputs[setting->home[variable]] = values[variable];
    VEC_EACH (gap, setting->gaps)
        declare_gap(region, setting, gap);
    return simplified_and_checked(region);
}

void loop_print(const Loop *loop, FILE *out) {
    fprintf(out, "# One of at most %" PRIu64 " trips. Its outputs are the next one's inputs.\n",
            loop->most_trips);
    ir_print(loop->body, out);
}
