// SPDX-License-Identifier: GPL-3.0-or-later
// Plans the words that are not digits, and the region's loads, stores and outputs.
//
// Stores are planned as late as they can be, so that loaded words stay readable where they are.
// The scheduler moves them up again.
#include "plan/peephole.h"
#include "plan/planning.h"

int factor_of_temp(Planner *planner, Temp temp) {
    for (int id = 0; id < planner->factors.count; id++)
        if (planner->factors.at[id].temp == temp)
            return id;
    return VEC_PUSH(planner->plan->ws, planner->factors,
                    (Factor){.temp = temp, .max = temp_info(planner->plan, temp)->max});
}

int constant_factor(Planner *planner, uint64_t number) {
    return factor_of_temp(planner, plan_constant(planner->plan, number));
}

static const Recipe *recipe_of(const Planner *planner, int id) {
    return &planner->sums->recipes.at[id];
}

static bool is_load(const Recipe *recipe) {
    return recipe->kind == RECIPE_OPERATION && recipe->op == IR_LOAD;
}

int stores_before(const Planner *planner, Value load) {
    const Sums *sums = planner->sums;
    int count = sums->stores.count;
    while (count > planner->stores_done &&
           (sums->stores.at[count - 1].node > load ||
            !ir_may_alias(sums->region, sums->stores.at[count - 1].node, load)))
        count--;
    return count;
}

static bool digit_is_blocked(Planner *planner, int digit) {
    const SumState *state = &planner->states[recipe_of(planner, digit)->sum];
    if (state->tray_column <= recipe_of(planner, digit)->column)
        return true;
    VEC_EACH (summand, state->summands)
        if (digit_awaits(planner, digit, summand) &&
            (state->is_active || summand_is_blocked(planner, summand)))
            return true;
    return false;
}

static bool recipe_is_blocked(Planner *planner, int id) {
    const Recipe *recipe = recipe_of(planner, id);
    if (recipe->kind == RECIPE_DIGIT)
        return digit_is_blocked(planner, id);
    for (int i = 0; i < ir_ops[recipe->op].operands; i++)
        if (is_blocked(planner, recipe->in[i]))
            return true;
    int end = is_load(recipe) ? stores_before(planner, recipe->source) : 0;
    for (int i = planner->stores_done; i < end; i++)
        if (is_blocked(planner, planner->sums->stores.at[i].base) ||
            is_blocked(planner, planner->sums->stores.at[i].stored))
            return true;
    return false;
}

bool is_blocked(Planner *planner, int factor) {
    Factor *info = &planner->factors.at[factor];
    if (info->temp != NO_TEMP)
        return false;
    if (info->is_being_judged)
        refuse(planner->plan->ws, "its sums depend on each other in a circle");
    if (info->judged_at != planner->epoch) {
        info->is_being_judged = true;
        info->is_blocked = recipe_is_blocked(planner, factor);
        info->is_being_judged = false;
        info->judged_at = planner->epoch;
    }
    return info->is_blocked;
}

// A temporary that no store can change.
static Temp in_safety(Plan *plan, Temp temp) {
    if (temp_info(plan, temp)->kind != TEMP_LOADED)
        return temp;
    if (temp_info(plan, temp)->copy == NO_TEMP) {
        plan->origin = outside_sums(temp_info(plan, temp)->load);
        Temp copy = plan_step(plan, X86_MOV, temp, NO_TEMP, 0);
        temp_info(plan, copy)->max = temp_info(plan, temp)->max;
        temp_info(plan, temp)->copy = copy;
    }
    return temp_info(plan, temp)->copy;
}

static void plan_next_store(Planner *planner) {
    Plan *plan = planner->plan;
    const Sums *sums = planner->sums;
    const StoreRecipe *store = &sums->stores.at[planner->stores_done];
    Temp stored = materialise(planner, store->stored);
    Temp base = in_safety(plan, materialise(planner, store->base));
    // Copies that nothing reads are removed with the other dead steps.
    for (int id = 0; id < sums->recipes.count; id++) {
        const Recipe *recipe = recipe_of(planner, id);
        if (is_load(recipe) && recipe->source < store->node &&
            ir_may_alias(sums->region, recipe->source, store->node))
            in_safety(plan, materialise(planner, id));
    }
    const Node *node = ir_node(sums->region, store->node);
    const Recipe *recipe = recipe_of(planner, store->stored);
    plan->origin = (Origin){.sum = recipe->kind == RECIPE_DIGIT ? recipe->sum : -1,
                            .column = recipe->column,
                            .value = node->in[1],
                            .line = node->line};
    plan_step(plan, X86_STORE, stored, base, (int64_t)node->imm);
    plan->steps.at[plan->steps.count - 1].store = store->node;
    planner->stores_done++;
}

static Temp plan_load(Planner *planner, const Recipe *recipe, Temp base) {
    Plan *plan = planner->plan;
    base = in_safety(plan, base);
    for (int end = stores_before(planner, recipe->source); planner->stores_done < end;)
        plan_next_store(planner);
    Temp temp = plan_temp(plan, TEMP_LOADED, recipe->imm);
    TempInfo *info = temp_info(plan, temp);
    info->base = base;
    info->source = info->load = recipe->source;
    info->size = ir_node(plan->region, recipe->source)->size;
    return info->size < 8 ? in_safety(plan, temp) : temp;
}

static Temp plan_select(Plan *plan, const Temp *in) {
    bool in_carry =
        plan->carry_from != NO_STEP && temp_info(plan, in[0])->in_carry == plan->carry_from;
    if (in_carry && temp_is_number(plan, in[2], 0) &&
        temp_info(plan, in[1])->kind == TEMP_CONSTANT && is_chosen(plan, CHOICE_SHORT_CARRIES))
        return plan_step(plan, X86_AND, plan_step(plan, X86_MASK, NO_TEMP, NO_TEMP, 0), in[1], 0);
    if (!in_carry) {
        plan_step(plan, X86_BT, in[0], NO_TEMP, 0);
        temp_info(plan, in[0])->in_carry = plan->carry_from;
    }
    return plan_step(plan, X86_CMOVC, in[2], in[1], 0);
}

static Temp plan_double_shift(Planner *planner, const Temp *in, int64_t count) {
    Plan *plan = planner->plan;
    if (!is_chosen(planner->plan, CHOICE_SPLIT_SHRD))
        return plan_step(plan, X86_SHRD, in[0], in[1], count);
    Temp below = plan_step(plan, X86_SHR, in[0], NO_TEMP, count);
    Temp above = plan_step(plan, X86_SHL, in[1], NO_TEMP, WORD_BITS - count);
    return plan_step(plan, X86_ADD, below, above, 0);
}

static Temp plan_addition(Plan *plan, X86Op op, const Temp *in) {
    Temp total = in[0];
    for (int i = 1; i < 3; i++)
        if (op == X86_SUB && temp_is_number(plan, total, 0))
            total = plan_step(plan, X86_NEG, in[i], NO_TEMP, 0);
        else if (!temp_is_number(plan, in[i], 0))
            total = plan_step(plan, op, total, in[i], 0);
    return total;
}

static Temp plan_operation(Planner *planner, const Recipe *recipe) {
    static const X86Op namesakes[IR_OP_COUNT] = {
        [IR_ADD] = X86_ADD, [IR_SUB] = X86_SUB, [IR_AND] = X86_AND, [IR_OR] = X86_OR,
        [IR_XOR] = X86_XOR, [IR_SHL] = X86_SHL, [IR_SHR] = X86_SHR, [IR_SAR] = X86_SAR};
    Plan *plan = planner->plan;
    Temp in[3] = {NO_TEMP, NO_TEMP, NO_TEMP};
    for (int i = 0; i < ir_ops[recipe->op].operands; i++)
        in[i] = materialise(planner, recipe->in[i]);
    plan->origin = outside_sums(recipe->source);
    switch (recipe->op) {
    case IR_CONST:
        return plan_constant(plan, recipe->imm);
    case IR_INPUT:
        return plan_temp(plan, TEMP_INPUT, recipe->imm);
    case IR_SYMBOL:
        return plan_temp(plan, TEMP_SYMBOL, recipe->imm);
    case IR_LOAD:
        return plan_load(planner, recipe, in[0]);
    case IR_ADD:
    case IR_SUB:
        return plan_addition(plan, namesakes[recipe->op], in);
    case IR_MUL:
        return low_product(planner, in[0], in[1]);
    case IR_SHRD:
        return plan_double_shift(planner, in, (int64_t)recipe->imm);
    case IR_SELECT:
        return plan_select(plan, in);
    default:
        return plan_step(plan, namesakes[recipe->op], in[0], in[1], (int64_t)recipe->imm);
    }
}

Temp materialise(Planner *planner, int factor) {
    if (planner->factors.at[factor].temp != NO_TEMP)
        return planner->factors.at[factor].temp;
    if (is_blocked(planner, factor))
        refuse(planner->plan->ws, "its sums depend on each other in a circle");
    const Recipe *recipe = recipe_of(planner, factor);
    Temp temp = recipe->kind == RECIPE_DIGIT ? plan_digit(planner, factor)
                                             : plan_as_product(planner, factor);
    if (temp == NO_TEMP)
        temp = plan_operation(planner, recipe);
    TempInfo *info = temp_info(planner->plan, temp);
    // From here on the validator knows the word by its name, and by that name's bound.
    if (info->kind != TEMP_CONSTANT)
        info->max = recipe->max;
    info->is_bit |= recipe->is_bit || recipe->max == 1;
    if (info->kind == TEMP_COMPUTED && recipe->source != NO_VALUE)
        info->source = planner->plan->steps.at[info->step].origin.value = recipe->source;
    return planner->factors.at[factor].temp = temp;
}

static void start_planner(Planner *planner) {
    const Sums *sums = planner->sums;
    Plan *plan = planner->plan;
    for (int id = 0; id < sums->recipes.count; id++)
        VEC_PUSH(plan->ws, planner->factors,
                 (Factor){.temp = NO_TEMP, .max = recipe_of(planner, id)->max});
    planner->one = factor_of_temp(planner, plan_constant(plan, 1));
    planner->states = NEW_ARRAY(plan->ws, SumState, sums->sums.count);
    for (int id = 0; id < sums->sums.count; id++) {
        planner->states[id] =
            (SumState){.id = id,
                       .accumulator = accumulator_new(plan, sums->sums.at[id].columns),
                       .tray_column = INT_MAX,
                       .place = -1,
                       .pivot = NO_RECIPE};
        list_summands(planner, &planner->states[id]);
    }
    for (int place = 0; place < planner->column_order.count; place++)
        planner->states[planner->column_order.at[place]].place = place;
}

static void plan_region(Planner *planner, Workspace *ws, unsigned choices, int registers) {
    const Sums *sums = planner->sums;
    Plan *plan = planner->plan = plan_new(ws, sums->region);
    plan->choices = choices;
    plan->registers = registers;
    start_planner(planner);
    VEC_EACH (store, sums->stores) {
        materialise(planner, store->stored);
        materialise(planner, store->base);
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (sums->outputs[gpr] != NO_RECIPE)
            plan->outputs[gpr] = in_safety(plan, materialise(planner, sums->outputs[gpr]));
    while (planner->stores_done < sums->stores.count)
        plan_next_store(planner);
}

Plan *make_plan(Workspace *ws, const Sums *sums, unsigned choices, int registers) {
    const Planner fresh = {.sums = sums, .epoch = 1, .multiplier = NO_TEMP};
    Planner first = fresh;
    plan_region(&first, ws, choices, registers);
    Plan *plan = first.plan;
    // Only a finished plan shows which columns follow each other.
    Planner second = fresh;
    second.column_order = first.column_order;
    second.open_columns = open_columns(plan, &first.column_order);
    if (second.open_columns > 1) {
        plan_region(&second, ws, choices, registers);
        plan = second.plan;
        plan->consulted |= first.plan->consulted;
    }
    plan_remove_dead_steps(plan);
    shorten_carries(plan);
    plan_remove_dead_steps(plan);
    return plan;
}
