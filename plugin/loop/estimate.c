// SPDX-License-Identifier: GPL-3.0-or-later
// The cost model takes straight-line code, so it is given the loop's body several times over.
#include "loop/estimate.h"

// Enough for the model to see the chains from one trip to the next.
enum {
    MODELLED_PRODUCTS = 48
};

typedef VEC(Effect) Effects;

static Effect bare_effect(Work work) {
    return (Effect){.work = work, .slot = NO_SLOT, .high = NO_GPR};
}

// A branch takes one of the ports that conditional moves have.
static Cost repeated_cost(Workspace *ws, CpuId cpu, const Effects *body, int products,
                          int branch_slots) {
    int runs = (MODELLED_PRODUCTS - 1) / products + 1;
    Effects effects = {0};
    for (int i = 0; i < runs; i++) {
        VEC_EACH (effect, *body)
            VEC_PUSH(ws, effects, *effect);
        for (int slot = 0; slot < branch_slots; slot++)
            VEC_PUSH(ws, effects, bare_effect(WORK_CONDITIONAL));
    }
    Cost cost = predict_cost(ws, cpu, effects.at, effects.count, 0);
    return (Cost){.instructions = effects.count * TYPICAL_PRODUCTS / (runs * products),
                  .cycles = cost.cycles * TYPICAL_PRODUCTS / (runs * products)};
}

Cost loop_code_cost(Workspace *ws, CpuId cpu, const LoopCode *code, int products) {
    const Block *longest = loop_main_block(code);
    Effects body = {0};
    VEC_EACH (instruction, longest->code.instructions)
        VEC_PUSH(ws, body, instruction_effect(instruction));
    // dec fuses with its branch. lea and jmp take a slot each, and jrcxz two.
    return repeated_cost(ws, cpu, &body, longest->trips * products,
                         longest->ending == END_JRCXZ ? 4 : 1);
}

static Work work_of(const Region *region, const Node *node) {
    if (ir_is_access(node))
        return WORK_MOVE;
    if (node->op == IR_MUL)
        return WORK_WIDE_MULTIPLY;
    bool takes_flag = ir_ops[node->op].operands == 3 && !ir_is_const(region, node->in[2], 0);
    return takes_flag ? WORK_CHAINED : WORK_SIMPLE;
}

static Gpr next_scratch(GprSet homes, Gpr last) {
    for (int i = 1; i < GPR_COUNT; i++)
        if (!gpr_in(homes, (last + i) % GPR_COUNT))
            return (Gpr)((last + i) % GPR_COUNT);
    return RAX;
}

// Results take the scratch registers in turn. Most are read before theirs comes round again.
Cost loop_source_cost(CpuId cpu, const Loop *loop, int products) {
    const Region *body = ir_simplify(loop->body);
    GprSet *places = NEW_ARRAY(body->ws, GprSet, body->nodes.count);
    GprSet homes = 0;
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_carries(loop, variable))
            homes |= gpr_bit(variable);
    Gpr scratch = RAX;
    Effects trip = {0};
    for (Value value = 0; value < body->nodes.count; value++) {
        const Node *node = ir_node(body, value);
        if (node->op == IR_INPUT)
            places[value] = homes & gpr_bit((int)node->imm);
        if (ir_ops[node->op].operands == 0 || node->op == IR_SECOND)
            continue;
        Effect effect = bare_effect(work_of(body, node));
        effect.loads = node->op == IR_LOAD;
        effect.stores = node->op == IR_STORE;
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            effect.reads |= places[node->in[i]];
        for (int i = 0; i < ir_ops[node->op].results; i++) {
            scratch = next_scratch(homes, scratch);
            effect.writes |= places[value + i] = gpr_bit(scratch);
        }
        VEC_PUSH(body->ws, trip, effect);
    }
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        if (!gpr_in(homes, variable) || ir_is_const(body, body->outputs[variable], 0))
            continue;
        Effect move = bare_effect(WORK_MOVE);
        move.reads = places[body->outputs[variable]];
        move.writes = gpr_bit(variable);
        VEC_PUSH(body->ws, trip, move);
    }
    return repeated_cost(body->ws, cpu, &trip, products, 1);
}
