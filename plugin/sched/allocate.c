// SPDX-License-Identifier: GPL-3.0-or-later
// One walk through the schedule turns each step into an instruction. A result overwrites an operand
// that dies there, and an operand that is in memory is read from there.
#include "sched/allocate.h"

#include "sched/moves.h"
#include "sched/placement.h"
#include "support/integer.h"

#include <string.h>

static const Operand NO_OPERAND = {OPERAND_NONE, NO_GPR, 0};

static Gpr gpr_of(const Placement *placement, Temp temp) {
    return placement->intervals[temp].gpr;
}

static void lock_operands(Placement *placement, const Step *step) {
    Temp uses[MOST_STEP_USES];
    for (int i = step_uses(placement->plan, step, uses) - 1; i >= 0; i--)
        if (gpr_of(placement, uses[i]) != NO_GPR)
            placement->locked |= gpr_bit(gpr_of(placement, uses[i]));
}

// For an instruction that reads all its operands before it writes.
static Gpr result_register(Placement *placement, const Step *step) {
    release_uses(placement, step);
    Gpr gpr = take_register(placement, step->out[0]);
    assign(placement, step->out[0], gpr);
    return gpr;
}

static void place_multiply(Placement *placement, const Step *step) {
    bool swap = gpr_of(placement, step->in[1]) == RDX;
    in_rdx(placement, step->in[swap]);
    Operand factor = as_source(placement, step->in[!swap], false);
    release_uses(placement, step);
    // The word that is wanted in a certain register chooses first.
    bool high_first = placement->intervals[step->out[0]].hint == NO_GPR &&
                      placement->intervals[step->out[1]].hint != NO_GPR;
    Gpr halves[2];
    for (int i = 0; i < 2; i++) {
        halves[i ^ high_first] = take_register(placement, step->out[i ^ high_first]);
        assign(placement, step->out[i ^ high_first], halves[i ^ high_first]);
    }
    emit(placement, X86_MULX, register_operand(halves[1]), register_operand(halves[0]))
        ->operand[2] = factor;
}

static void place_baseline_multiply(Placement *placement, const Step *step) {
    // A factor in a register costs nothing as the operand, and one in memory is loaded anyway.
    bool swap = gpr_of(placement, step->in[1]) == RAX ||
                (gpr_of(placement, step->in[0]) != RAX && gpr_of(placement, step->in[1]) == NO_GPR);
    in_rax(placement, step->in[swap], step->in[!swap]);
    Operand factor = step->in[0] == step->in[1] ? register_operand(RAX)
                                                : as_source(placement, step->in[!swap], false);
    emit(placement, X86_MUL, factor, NO_OPERAND);
    release_uses(placement, step);
    assign(placement, step->out[0], RAX);
    assign(placement, step->out[1], RDX);
}

static void place_store(Placement *placement, const Step *step) {
    Operand stored = as_source(placement, step->in[0], true);
    if (operand_is_memory(&stored))
        stored = register_operand(in_register(placement, step->in[0]));
    Operand memory = {OPERAND_MEMORY, in_register(placement, step->in[1]), step->number};
    emit(placement, X86_STORE, memory, stored)->size =
        ir_node(placement->plan->region, step->store)->size;
    release_uses(placement, step);
}

static void place_copy(Placement *placement, const Step *step) {
    Operand source = as_source(placement, step->in[0], true);
    int size = source.kind == OPERAND_MEMORY ? temp_info(placement->plan, step->in[0])->size : 8;
    Gpr gpr = result_register(placement, step);
    if (source.kind != OPERAND_REGISTER || source.gpr != gpr)
        emit(placement, X86_MOV, register_operand(gpr), source)->size = size;
}

static void place_address_sum(Placement *placement, const Step *step, int64_t scale) {
    Operand base = {OPERAND_MEMORY, in_register(placement, step->in[0]), 0};
    const TempInfo *second = temp_info(placement->plan, step->in[1]);
    Operand index = NO_OPERAND;
    if (second->kind == TEMP_CONSTANT && scale == 1 && fits_immediate(second->number)) {
        base.number = (int64_t)second->number;
    } else {
        index = (Operand){OPERAND_REGISTER, in_register(placement, step->in[1]), scale};
        if (index.gpr == RSP) { // which cannot be an index
            index.gpr = take_register(placement, NO_TEMP);
            copy_into(placement, index.gpr, step->in[1]);
        }
    }
    Gpr gpr = result_register(placement, step);
    emit(placement, X86_LEA, register_operand(gpr), base)->operand[2] = index;
}

static bool commutes(X86Op op) {
    return op == X86_ADD || op == X86_ADC || op == X86_ADCX || op == X86_ADOX || op == X86_IMUL ||
           op == X86_AND || op == X86_OR || op == X86_XOR || op == X86_CMOVC;
}

// Less is better for the operand that the result overwrites.
static int overwrite_rank(const Placement *placement, const Step *step, Temp temp) {
    const TempInfo *info = temp_info(placement->plan, temp);
    Gpr gpr = gpr_of(placement, temp);
    if (is_expendable(placement, temp)) {
        if (gpr == placement->intervals[step->out[0]].hint)
            return 0;
        bool is_wanted =
            gpr_in(placement->implicit, gpr) || placement->plan->outputs[gpr] != NO_TEMP;
        return later_use(placement, temp) != NEVER ? 3 : is_wanted ? 2 : 1;
    }
    // Either way it takes a move, which may as well be the one that fetches a value.
    bool is_immediate = info->kind == TEMP_CONSTANT && fits_immediate(info->number) &&
                        x86_ops[step->op].operands[1] == 'v';
    return is_immediate ? 6 : gpr == NO_GPR ? 4 : 5;
}

// The register that a loaded word's pointer arrived in, or NO_GPR.
static Gpr pointer_of(const Plan *plan, Temp temp) {
    Temp base = temp_info(plan, temp)->base;
    return base != NO_TEMP && temp_info(plan, base)->kind == TEMP_INPUT
               ? (Gpr)temp_info(plan, base)->number
               : NO_GPR;
}

// A MOV takes a word that has just been stored sooner than an ADD does. That is more often the
// first operand's, and the first four arguments arrive in registers of falling numbers.
static bool is_better_overwritten(const Placement *placement, const Step *step, Temp a, Temp b) {
    int lead = overwrite_rank(placement, step, b) - overwrite_rank(placement, step, a);
    Gpr first = pointer_of(placement->plan, a);
    Gpr second = pointer_of(placement->plan, b);
    return lead ? lead > 0 : first > second && first <= RDI && second != NO_GPR;
}

static bool is_base_of(const Placement *placement, Temp base, Temp temp) {
    return temp != NO_TEMP && temp_info(placement->plan, temp)->base == base;
}

static void place_update(Placement *placement, const Step *step) {
    const char *roles = x86_ops[step->op].operands;
    bool swap =
        commutes(step->op) && is_better_overwritten(placement, step, step->in[1], step->in[0]);
    Temp updated = step->in[swap];
    Temp other = step->in[!swap];
    Operand source = NO_OPERAND;
    if (other != NO_TEMP && other != updated)
        source = roles[1] == 'r' ? register_operand(in_register(placement, other))
                                 : as_source(placement, other, roles[1] == 'v');
    Gpr gpr = gpr_of(placement, updated);
    if (has_twin(placement, updated) && !is_expendable(placement, updated)) {
        gpr = placement->twin;
    } else if (is_base_of(placement, updated, other) ||
               !(is_expendable(placement, updated) ||
                 (placement->plan->spills_in_place && other != updated &&
                  spill_in_place(placement, updated, step->out[0])))) {
        if (gpr == NO_GPR && temp_info(placement->plan, updated)->kind == TEMP_LOADED)
            in_register(placement, temp_info(placement->plan, updated)->base);
        make_way(placement, step->out[0]);
        gpr = take_register(placement, step->out[0]);
        copy_into(placement, gpr, updated);
    }
    if (other == updated)
        source = register_operand(gpr);
    Instruction *instruction =
        emit(placement, swap && step->op == X86_CMOVC ? X86_CMOVNC : step->op,
             register_operand(gpr), source);
    if (strchr(roles, 'n'))
        instruction->operand[strlen(roles) - 1] = number_operand(OPERAND_IMMEDIATE, step->number);
    release_uses(placement, step);
    assign(placement, step->out[0], gpr);
}

// An addition whose operands live on, and whose carry nothing reads, needs no copy as a LEA.
static bool suits_lea(const Placement *placement, const Step *step) {
    const TempInfo *second = temp_info(placement->plan, step->in[1]);
    bool is_immediate = second->kind == TEMP_CONSTANT && fits_immediate(second->number);
    for (int i = 0; i < 2 - is_immediate; i++)
        if (gpr_of(placement, step->in[i]) == NO_GPR || is_expendable(placement, step->in[i]))
            return false;
    return true;
}

static bool needs_copy(const Placement *placement, Temp temp) {
    return gpr_of(placement, temp) != NO_GPR && !is_expendable(placement, temp) &&
           !has_twin(placement, temp);
}

// Spells the step in the way that needs no copy.
static void place_arithmetic(Placement *placement, Step step, bool flag_is_read) {
    if (step.op == X86_ADD && !flag_is_read && suits_lea(placement, &step)) {
        place_address_sum(placement, &step, 1);
    } else if (step.op == X86_SHL && step.number == 1 && needs_copy(placement, step.in[0])) {
        Gpr twice = gpr_of(placement, step.in[0]);
        if (twice == RSP) {
            place_update(placement, &step);
            return;
        }
        emit(placement, X86_LEA, register_operand(result_register(placement, &step)),
             (Operand){OPERAND_MEMORY, twice, 0})
            ->operand[2] = (Operand){OPERAND_REGISTER, twice, 1};
    } else if (step.op == X86_SHRD && !is_expendable(placement, step.in[0]) &&
               is_expendable(placement, step.in[1])) {
        Step mirrored = step;
        mirrored.op = X86_SHLD;
        mirrored.in[0] = step.in[1];
        mirrored.in[1] = step.in[0];
        mirrored.number = WORD_BITS - step.number;
        place_update(placement, &mirrored);
    } else {
        place_update(placement, &step);
    }
}

static void place_step(Placement *placement, const Step *step, bool flag_is_read) {
    placement->origin = step->origin;
    placement->locked = 0;
    if (step->op != X86_MULX)
        lock_operands(placement, step);
    switch (step->op) {
    case X86_MULX:
        place_multiply(placement, step);
        break;
    case X86_MUL:
        place_baseline_multiply(placement, step);
        break;
    case X86_STORE:
        place_store(placement, step);
        break;
    case X86_MOV:
        place_copy(placement, step);
        break;
    case X86_LEA:
        place_address_sum(placement, step, step->number);
        break;
    case X86_ZERO:
    case X86_MASK:
        emit(placement, step->op, register_operand(result_register(placement, step)), NO_OPERAND);
        break;
    case X86_IMUL_BY: {
        Operand source = as_source(placement, step->in[0], false);
        emit(placement, step->op, register_operand(result_register(placement, step)), source)
            ->operand[2] = number_operand(OPERAND_IMMEDIATE, step->number);
        break;
    }
    case X86_LOW_HALF: {
        Operand source = register_operand(in_register(placement, step->in[0]));
        emit(placement, step->op, register_operand(result_register(placement, step)), source);
        break;
    }
    case X86_BT:
        emit(placement, step->op, register_operand(in_register(placement, step->in[0])),
             number_operand(OPERAND_IMMEDIATE, step->number));
        release_uses(placement, step);
        break;
    default:
        place_arithmetic(placement, *step, flag_is_read);
    }
}

// Values in registers move first. The others are constants, symbols and slots, which need none.
static void place_outputs(Placement *placement) {
    const Temp *outputs = placement->plan->outputs;
    Gpr source[GPR_COUNT];
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++)
        source[gpr] = outputs[gpr] == NO_TEMP ? NO_GPR : gpr_of(placement, outputs[gpr]);
    emit_parallel_move(placement->ws, placement->code, source);
    placement->origin = outside_sums(NO_VALUE);
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++)
        if (outputs[gpr] != NO_TEMP && source[gpr] == NO_GPR)
            copy_into(placement, gpr, outputs[gpr]);
}

Code *allocate(Workspace *ws, const Plan *plan, const int *order, const Target *target) {
    int steps = plan->steps.count;
    bool *flag_is_read = NEW_ARRAY(ws, bool, steps);
    int *next_multiply = workspace_ints(ws, steps + 1, NEVER);
    for (int place = steps - 1; place >= 0; place--) {
        const Step *step = &plan->steps.at[order[place]];
        if (step->flag_from != NO_STEP)
            flag_is_read[step->flag_from] = true;
        next_multiply[place] =
            x86_ops[step->op].work == WORK_WIDE_MULTIPLY ? place : next_multiply[place + 1];
    }
    if (plan->leaves_carry && plan->carry_from != NO_STEP)
        flag_is_read[plan->carry_from] = true;
    Placement placement = placement_new(ws, plan, order, target);
    for (; placement.place < steps; placement.place++) {
        int index = order[placement.place];
        placement.next_multiply = next_multiply[placement.place + 1];
        place_step(&placement, &plan->steps.at[index], flag_is_read[index]);
        release_slots(&placement, &plan->steps.at[index]);
    }
    place_outputs(&placement);
    return placement.code;
}
