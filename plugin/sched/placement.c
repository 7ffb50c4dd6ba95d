// SPDX-License-Identifier: GPL-3.0-or-later
// When registers run out, the value whose next use is furthest away leaves, and one that is in
// memory already leaves sooner than one that must be stored.
#include "sched/placement.h"

static Interval *interval_of(const Placement *placement, Temp temp) {
    return &placement->intervals[temp];
}

static void note_use(Placement *placement, Temp temp, int place, Gpr hint) {
    Interval *interval = interval_of(placement, temp);
    if (interval->hint == NO_GPR)
        interval->hint = hint;
    VEC_PUSH(placement->ws, interval->uses, place);
}

// A value that a step overwrites had best be where the step's result is wanted.
static void pass_hints_back(Placement *placement, const int *order) {
    for (int place = placement->plan->steps.count - 1; place >= 0; place--) {
        const Step *step = &placement->plan->steps.at[order[place]];
        if (x86_ops[step->op].operands[0] != 'u')
            continue;
        const Interval *result = interval_of(placement, step->out[0]);
        Interval *updated = interval_of(placement, step->in[0]);
        if (updated->hint == NO_GPR && updated->uses.at[updated->uses.count - 1] == place) {
            updated->hint = result->hint;
            updated->reuser = result->reuser;
        }
    }
}

Placement placement_new(Workspace *ws, const Plan *plan, const int *order, const Target *target) {
    Placement placement = {.ws = ws,
                           .plan = plan,
                           .twin = NO_GPR,
                           .target = target,
                           .implicit = gpr_bit(RDX) |
                                       (sets_have(target->sets, X86_MULX) ? 0 : gpr_bit(RAX)),
                           .code = NEW(ws, Code),
                           .intervals = NEW_ARRAY(ws, Interval, plan->temps.count)};
    for (Temp temp = 0; temp < plan->temps.count; temp++)
        placement.intervals[temp] =
            (Interval){.gpr = NO_GPR, .slot = NO_SLOT, .hint = NO_GPR, .reuser = temp};
    for (int place = 0; place < plan->steps.count; place++) {
        const Step *step = &plan->steps.at[order[place]];
        Temp uses[MOST_STEP_USES];
        for (int i = step_uses(plan, step, uses) - 1; i >= 0; i--)
            note_use(&placement, uses[i], place, step->op == X86_MULX && i == 0 ? RDX : NO_GPR);
    }
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++) {
        placement.holder[gpr] = NO_TEMP;
        if (plan->outputs[gpr] != NO_TEMP)
            note_use(&placement, plan->outputs[gpr], plan->steps.count, gpr);
    }
    pass_hints_back(&placement, order);
    for (Temp temp = 0; temp < plan->temps.count; temp++)
        if (temp_info(plan, temp)->kind == TEMP_INPUT && placement.intervals[temp].uses.count) {
            Gpr gpr = (Gpr)temp_info(plan, temp)->number;
            placement.holder[gpr] = temp;
            placement.intervals[temp].gpr = gpr;
        }
    return placement;
}

Instruction *emit(Placement *placement, X86Op op, Operand a, Operand b) {
    Code *code = placement->code;
    int index = VEC_PUSH(placement->ws, code->instructions,
                         (Instruction){op, {a, b}, 8, placement->origin});
    return &code->instructions.at[index];
}

static int use_after(const Placement *placement, Temp temp, int place) {
    const Interval *interval = interval_of(placement, temp);
    for (int i = interval->next; i < interval->uses.count; i++)
        if (interval->uses.at[i] > place)
            return interval->uses.at[i];
    return NEVER;
}

int later_use(const Placement *placement, Temp temp) {
    return use_after(placement, temp, placement->place);
}

// The register that an input arrived in, if nothing may overwrite it; else NO_GPR.
static Gpr fixed_home(const Placement *placement, Temp temp) {
    const TempInfo *info = temp_info(placement->plan, temp);
    return info->kind == TEMP_INPUT && !gpr_in(placement->target->usable, (int)info->number)
               ? (Gpr)info->number
               : NO_GPR;
}

static bool has_home(const Placement *placement, Temp temp) {
    TempKind kind = temp_info(placement->plan, temp)->kind;
    return (kind != TEMP_COMPUTED && kind != TEMP_INPUT) || fixed_home(placement, temp) != NO_GPR ||
           interval_of(placement, temp)->slot != NO_SLOT;
}

// Whether every instruction can read it where it is at no cost.
static bool is_only_cached(const Placement *placement, Temp temp) {
    TempKind kind = temp_info(placement->plan, temp)->kind;
    return kind == TEMP_LOADED || fixed_home(placement, temp) != NO_GPR ||
           (kind == TEMP_CONSTANT && placement->target->has_pool);
}

bool is_expendable(const Placement *placement, Temp temp) {
    Gpr gpr = interval_of(placement, temp)->gpr;
    if (gpr == NO_GPR || !gpr_in(placement->target->usable, gpr))
        return false;
    return later_use(placement, temp) == NEVER ||
           (is_only_cached(placement, temp) && gpr != RDX &&
            !temp_is_number(&placement->plan->temps, temp, 0));
}

static void forget(Placement *placement, Gpr gpr) {
    if (placement->twin != NO_GPR && (gpr == RDX || gpr == placement->twin))
        placement->twin = NO_GPR;
    if (placement->holder[gpr] != NO_TEMP)
        interval_of(placement, placement->holder[gpr])->gpr =
            fixed_home(placement, placement->holder[gpr]);
    placement->holder[gpr] = NO_TEMP;
}

void assign(Placement *placement, Temp temp, Gpr gpr) {
    forget(placement, gpr);
    if (interval_of(placement, temp)->gpr != NO_GPR)
        forget(placement, interval_of(placement, temp)->gpr);
    placement->touched |= gpr_bit(gpr);
    if (use_after(placement, temp, -1) == NEVER)
        return;
    placement->holder[gpr] = temp;
    interval_of(placement, temp)->gpr = gpr;
}

static void evict(Placement *placement, Gpr gpr) {
    Temp temp = placement->holder[gpr];
    if (temp != NO_TEMP && !has_home(placement, temp)) {
        IntVec *free_slots = &placement->free_slots;
        int slot =
            free_slots->count ? free_slots->at[--free_slots->count] : placement->code->slots++;
        if (slot >= placement->target->most_slots)
            refuse(placement->ws, "too few registers and stack slots are free there");
        interval_of(placement, temp)->slot = slot;
        emit(placement, X86_STORE, number_operand(OPERAND_SLOT, slot), register_operand(gpr))
            ->origin = outside_sums(temp_info(placement->plan, temp)->source);
    }
    forget(placement, gpr);
}

// A row is about to use what rdx holds.
static bool is_multiplier(const Placement *placement, Temp temp) {
    return temp != NO_TEMP && interval_of(placement, temp)->hint == RDX &&
           placement->next_multiply != NEVER &&
           use_after(placement, interval_of(placement, temp)->reuser,
                     placement->next_multiply - 1) == placement->next_multiply;
}

// Whether a multiply may come while the temporary, or a result that overwrites it, is live.
static bool is_outlived(const Placement *placement, Temp temp) {
    return placement->next_multiply != NEVER &&
           (temp == NO_TEMP || !gpr_in(placement->implicit, RAX) ||
            use_after(placement, interval_of(placement, temp)->reuser, placement->next_multiply) !=
                NEVER);
}

// Roughly the instructions that it costs to put `temp` there, in thousandths.
static int price(const Placement *placement, Gpr gpr, Temp temp) {
    enum {
        INSTRUCTION = 1000
    };
    Temp holder = placement->holder[gpr];
    int total = 0;
    if (gpr_in(placement->target->costly & ~placement->touched, gpr))
        total += 3 * INSTRUCTION / 2; // two instructions, but they serve to the end
    if (holder != NO_TEMP) {
        int distance = use_after(placement, holder, placement->place - 1) - placement->place;
        int nearness = 8 * INSTRUCTION / (distance + 8);
        if (is_only_cached(placement, holder) && !(gpr == RDX && is_multiplier(placement, holder)))
            total += nearness / 2;
        else
            total += 2 * INSTRUCTION + (has_home(placement, holder) ? 2 : 4) * nearness +
                     (has_home(placement, holder) ? 0 : INSTRUCTION / 8);
    }
    if (gpr == placement->twin)
        total += INSTRUCTION / 4;
    if (gpr == RDX && is_multiplier(placement, temp))
        return total - INSTRUCTION;
    if (gpr_in(placement->implicit, gpr) && is_outlived(placement, temp))
        return total + 7 * INSTRUCTION / 4; // it would have to move out again
    bool is_hinted = temp != NO_TEMP && interval_of(placement, temp)->hint == gpr;
    return total - (is_hinted ? INSTRUCTION / 2 : 0);
}

static Gpr cheapest_register(const Placement *placement, Temp temp) {
    Gpr best = NO_GPR;
    int best_price = 0;
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++) {
        if (!gpr_in(placement->target->usable & ~placement->locked, gpr))
            continue;
        int this_price = price(placement, gpr, temp);
        if (best == NO_GPR || this_price < best_price) {
            best = gpr;
            best_price = this_price;
        }
    }
    if (best == NO_GPR)
        refuse(placement->ws, "too few registers are free there");
    return best;
}

// Moves what rdx holds to another register, unless that would cost more than it is worth.
static void vacate_rdx(Placement *placement) {
    Temp holder = placement->holder[RDX];
    if (holder == NO_TEMP || is_only_cached(placement, holder)) {
        forget(placement, RDX);
        return;
    }
    if (placement->twin != NO_GPR) {
        assign(placement, holder, placement->twin);
        return;
    }
    placement->locked &= ~gpr_bit(RDX);
    Gpr gpr = cheapest_register(placement, NO_TEMP);
    if (gpr != RDX) {
        evict(placement, gpr);
        copy_into(placement, gpr, holder);
        assign(placement, holder, gpr);
    }
    evict(placement, RDX);
}

// Whether rdx's value will have to move out for the next row, and may as well go now.
static bool is_in_the_way(const Placement *placement, Temp temp) {
    Temp holder = placement->holder[RDX];
    return holder != NO_TEMP && gpr_in(placement->target->usable & ~placement->locked, RDX) &&
           is_multiplier(placement, temp) && !is_multiplier(placement, holder) &&
           use_after(placement, holder, placement->next_multiply) != NEVER;
}

void make_way(Placement *placement, Temp temp) {
    if (is_in_the_way(placement, temp))
        vacate_rdx(placement);
}

Gpr take_register(Placement *placement, Temp temp) {
    Gpr gpr = cheapest_register(placement, temp);
    evict(placement, gpr);
    placement->locked |= gpr_bit(gpr);
    placement->touched |= gpr_bit(gpr);
    return gpr;
}

// Where the temporary can be read as it stands. A constant comes as an immediate of any size.
static Operand location(Placement *placement, Temp temp) {
    const Interval *interval = interval_of(placement, temp);
    const TempInfo *info = temp_info(placement->plan, temp);
    if (interval->gpr != NO_GPR)
        return register_operand(interval->gpr);
    switch (info->kind) {
    case TEMP_CONSTANT:
        return number_operand(OPERAND_IMMEDIATE, (int64_t)info->number);
    case TEMP_SYMBOL:
        return number_operand(OPERAND_SYMBOL, (int64_t)info->number);
    case TEMP_LOADED:
        return (Operand){OPERAND_MEMORY, in_register(placement, info->base), (int64_t)info->number};
    default:
        return number_operand(OPERAND_SLOT, interval->slot);
    }
}

void copy_into(Placement *placement, Gpr gpr, Temp temp) {
    Operand source = location(placement, temp);
    if (source.kind == OPERAND_REGISTER && source.gpr == gpr)
        return;
    const TempInfo *info = temp_info(placement->plan, temp);
    // MOVABS is long, and takes two places in the cache of decoded instructions.
    if (source.kind == OPERAND_IMMEDIATE && placement->target->has_pool &&
        !fits_immediate(info->number) && info->number > UINT32_MAX)
        source.kind = OPERAND_POOL;
    Instruction *move = emit(placement, source.kind == OPERAND_SYMBOL ? X86_SYMBOL : X86_MOV,
                             register_operand(gpr), source);
    if (info->source != NO_VALUE)
        move->origin.value = info->source;
    if (source.kind == OPERAND_MEMORY)
        move->size = info->size;
}

Gpr in_register(Placement *placement, Temp temp) {
    Gpr gpr = interval_of(placement, temp)->gpr;
    if (gpr == NO_GPR) {
        GprSet locked = placement->locked;
        location(placement, temp); // a base needs its register first
        gpr = take_register(placement, temp);
        copy_into(placement, gpr, temp);
        assign(placement, temp, gpr);
        placement->locked = locked;
    }
    placement->locked |= gpr_bit(gpr);
    return gpr;
}

void in_rdx(Placement *placement, Temp temp) {
    if (!gpr_in(placement->target->usable, RDX))
        refuse(placement->ws, "rdx is not free there");
    GprSet locked = placement->locked;
    Gpr home = interval_of(placement, temp)->gpr;
    if (home != RDX) {
        placement->locked |= home == NO_GPR ? 0 : gpr_bit(home);
        vacate_rdx(placement);
        placement->locked |= gpr_bit(RDX);
        copy_into(placement, RDX, temp);
        assign(placement, temp, RDX);
        if (home != NO_GPR && gpr_in(placement->target->usable, home) &&
            placement->holder[RDX] == temp)
            placement->twin = home;
    }
    placement->locked = locked | gpr_bit(RDX);
}

// Moves a value that outlives the current step to another register, or to the stack.
static void rescue(Placement *placement, Gpr from) {
    Temp holder = placement->holder[from];
    if (holder == NO_TEMP || later_use(placement, holder) == NEVER ||
        is_only_cached(placement, holder))
        return;
    GprSet locked = placement->locked;
    placement->locked &= ~gpr_bit(from);
    Gpr gpr = cheapest_register(placement, NO_TEMP);
    placement->locked = locked;
    if (gpr == from) {
        evict(placement, from);
        return;
    }
    evict(placement, gpr);
    copy_into(placement, gpr, holder);
    assign(placement, holder, gpr);
}

void in_rax(Placement *placement, Temp temp, Temp other) {
    if (placement->implicit & ~placement->target->usable)
        refuse(placement->ws, "rax and rdx are not free there");
    bool is_there = placement->holder[RAX] == temp;
    placement->locked |= placement->implicit;
    rescue(placement, RDX);
    rescue(placement, RAX);
    if (is_there)
        return;
    // What is left in rax dies here, but the multiply itself may still read it.
    Temp holder = placement->holder[RAX];
    Temp base = temp_info(placement->plan, other)->base;
    if (holder != NO_TEMP && (holder == other || holder == base)) {
        Gpr gpr = take_register(placement, NO_TEMP);
        copy_into(placement, gpr, holder);
        assign(placement, holder, gpr);
    }
    copy_into(placement, RAX, temp);
    forget(placement, RAX);
}

Operand as_source(Placement *placement, Temp temp, bool allows_immediate) {
    const TempInfo *info = temp_info(placement->plan, temp);
    if (info->kind == TEMP_CONSTANT && allows_immediate && fits_immediate(info->number))
        return number_operand(OPERAND_IMMEDIATE, (int64_t)info->number);
    Operand source = location(placement, temp);
    if (source.kind == OPERAND_IMMEDIATE && placement->target->has_pool)
        return number_operand(OPERAND_POOL, source.number);
    return operand_is_memory(&source) ? source : register_operand(in_register(placement, temp));
}

void release_uses(Placement *placement, const Step *step) {
    Temp uses[MOST_STEP_USES];
    for (int i = step_uses(placement->plan, step, uses) - 1; i >= 0; i--) {
        Interval *interval = interval_of(placement, uses[i]);
        if (++interval->next < interval->uses.count)
            continue;
        if (interval->gpr != NO_GPR) {
            placement->locked &= ~gpr_bit(interval->gpr);
            forget(placement, interval->gpr);
        }
    }
}

void release_slots(Placement *placement, const Step *step) {
    Temp uses[MOST_STEP_USES];
    for (int i = step_uses(placement->plan, step, uses) - 1; i >= 0; i--) {
        Interval *interval = interval_of(placement, uses[i]);
        if (interval->next == interval->uses.count && interval->slot != NO_SLOT) {
            VEC_PUSH(placement->ws, placement->free_slots, interval->slot);
            interval->slot = NO_SLOT;
        }
    }
}

bool spill_in_place(Placement *placement, Temp temp, Temp result) {
    Gpr gpr = interval_of(placement, temp)->gpr;
    if (gpr == NO_GPR || !gpr_in(placement->target->usable, gpr) ||
        !(placement->target->usable & ~placement->locked))
        return false;
    Gpr other = cheapest_register(placement, result);
    bool needs_save = gpr_in(placement->target->costly & ~placement->touched, other);
    Temp holder = placement->holder[other];
    if (!needs_save &&
        (holder == NO_TEMP || is_only_cached(placement, holder) || !has_home(placement, temp)))
        return false;
    evict(placement, gpr);
    return true;
}
