// SPDX-License-Identifier: GPL-3.0-or-later
// Planning is driven by demand: a store needs a word, a word needs a digit, and a digit needs the
// passes of its sum. An operation that has been begun is finished before another starts, so that
// its intermediate words do not hold registers.
//
// Stores are planned as late as they can be, so that loaded words stay readable where they are.
// The scheduler moves them up again.
#include "chain/order.h"
#include "chain/planning.h"

static Temp plan_factor(Planner *planner, int factor);

static const Recipe *recipe_of(const Planner *planner, int id) {
    return &planner->sums->recipes.at[id];
}

static bool is_operation(const Recipe *recipe, IrOp op) {
    return recipe->kind == RECIPE_OPERATION && recipe->op == op;
}

static void plan_factors(Planner *planner, const Summand *summand) {
    if (summand->gate != NO_RECIPE)
        plan_factor(planner, summand->gate);
    plan_factor(planner, summand->x);
    plan_factor(planner, summand->y);
}

static void plan_picked(Planner *planner, SumState *state, const Picked *picked) {
    VEC_EACH (pick, picked->picks)
        plan_factors(planner, &state->summands.at[pick->summand]);
    if (picked->carry_in >= 0)
        plan_factors(planner, &state->summands.at[picked->carry_in]);
    planner->chains->oracle.shape = state->shape;
    add_pass(planner, state, picked);
}

// Gives the columns that are open beside this one their products by the same factor.
static void share_multiplier(Planner *planner, const SumState *state, int factor) {
    SumState *other;
    for (int n = 1; (other = neighbour(planner, state, n)); n++) {
        Summand *summand = product_by(planner, other, factor);
        if (!summand)
            continue;
        summand->is_picked = true;
        Pick pick = {(int)(summand - other->summands.at), factor, true};
        plan_picked(planner, other, &(Picked){PICKED_ADDITION, {&pick, 1, 1}, .carry_in = -1});
    }
}

static void begin_sum(Planner *planner, SumState *state) {
    planner->chains->oracle.shape = state->shape;
    start_sum(planner, state);
    VEC_EACH (summand, state->summands)
        if (!summand->is_own)
            plan_factors(planner, summand);
    if (is_column(state) && !planner->open_columns)
        VEC_PUSH(planner->chains->ws, planner->column_order, state->id);
}

static bool can_finish(Planner *planner, const SumState *state) {
    VEC_EACH (summand, state->summands)
        if (!summand->is_done && summand_is_blocked(planner, summand))
            return false;
    return true;
}

// `digit` is NO_RECIPE for the whole sum.
static bool is_finished(const Planner *planner, const SumState *state, int digit) {
    VEC_EACH (summand, state->summands)
        if (digit == NO_RECIPE ? !summand->is_done : digit_awaits(planner, digit, summand))
            return false;
    return !state->must_double;
}

static bool has_gate(const SumState *state) {
    VEC_EACH (summand, state->summands)
        if (summand->gate != NO_RECIPE)
            return true;
    return false;
}

static void plan_sum(Planner *planner, SumState *state, int digit) {
    // A digit that is read before its column is complete must be taken when it is asked for.
    if (!has_gate(state) && can_finish(planner, state))
        digit = NO_RECIPE;
    state->is_active = true;
    planner->epoch++;
    if (!state->is_started)
        begin_sum(planner, state);
    while (!is_finished(planner, state, digit)) {
        planner->chains->oracle.shape = state->shape;
        const Picked picked = pick_pass(planner, state);
        plan_picked(planner, state, &picked);
        if (picked.kind == PICKED_ADDITION && picked.multiplier != NO_RECIPE)
            share_multiplier(planner, state, picked.multiplier);
    }
    state->is_active = false;
    planner->epoch++;
}

static Temp plan_digit(Planner *planner, int digit) {
    const Recipe *recipe = recipe_of(planner, digit);
    SumState *state = &planner->states[recipe->sum];
    if (!state->is_active && !(state->is_started && is_finished(planner, state, digit)))
        plan_sum(planner, state, digit);
    Temp word = state->accumulator.words[recipe->column];
    return word != NO_TEMP ? word : chain_constant(planner->chains, 0);
}

static void plan_next_store(Planner *planner) {
    Chains *chains = planner->chains;
    const Sums *sums = planner->sums;
    const StoreRecipe *store = &sums->stores.at[planner->stores_done];
    Temp stored = plan_factor(planner, store->stored);
    Temp base = chain_held(chains, plan_factor(planner, store->base));
    // Planning the word may have finished its sum, and made this store for a later load.
    if (store != &sums->stores.at[planner->stores_done])
        return;
    // Copies that nothing reads are removed with the other dead links.
    for (int id = 0; id < sums->recipes.count; id++) {
        const Recipe *recipe = recipe_of(planner, id);
        if (is_operation(recipe, IR_LOAD) && recipe->source < store->node &&
            ir_may_alias(sums->region, recipe->source, store->node))
            chain_held(chains, plan_factor(planner, id));
    }
    const Node *node = ir_node(sums->region, store->node);
    const Recipe *recipe = recipe_of(planner, store->stored);
    chains->origin = (Origin){.sum = recipe->kind == RECIPE_DIGIT ? recipe->sum : -1,
                              .column = recipe->column,
                              .value = node->in[1],
                              .line = node->line};
    chain_store(chains, stored, base, store->node);
    planner->stores_done++;
}

static Temp plan_load(Planner *planner, const Recipe *recipe, Temp base) {
    Chains *chains = planner->chains;
    base = chain_held(chains, base);
    for (int end = stores_before(planner, recipe->source); planner->stores_done < end;)
        plan_next_store(planner);
    Temp temp = temp_new(&chains->temps, TEMP_LOADED, recipe->imm, recipe->source);
    TempInfo *info = chain_temp(chains, temp);
    info->base = base;
    info->load = recipe->source;
    info->size = ir_node(chains->region, recipe->source)->size;
    return info->size < 8 ? chain_held(chains, temp) : temp;
}

static Temp plan_operation(Planner *planner, int id) {
    Chains *chains = planner->chains;
    const Recipe *recipe = recipe_of(planner, id);
    chains->oracle.shape = 0;
    const WordMultiple multiple = as_one_product(planner, id);
    Temp in[3] = {NO_TEMP, NO_TEMP, NO_TEMP};
    if (multiple.of != NO_RECIPE) {
        in[0] = plan_factor(planner, multiple.of);
        in[1] = chain_constant(chains, multiple.times);
    }
    for (int i = 0; i < ir_ops[recipe->op].operands && multiple.of == NO_RECIPE; i++)
        in[i] = plan_factor(planner, recipe->in[i]);
    if (planner->factors.at[id].temp != NO_TEMP)
        return planner->factors.at[id].temp;
    chains->oracle.shape = 0;
    chains->origin = outside_sums(recipe->source);
    if (multiple.of != NO_RECIPE)
        return chain_operation(chains, IR_MUL, in, 0);
    return recipe->op == IR_LOAD ? plan_load(planner, recipe, in[0])
                                 : add_operation(planner, recipe, in);
}

// Whether planning the word takes no pass and no store.
static bool is_at_hand(Planner *planner, int id) {
    const Recipe *recipe = recipe_of(planner, id);
    if (planner->factors.at[id].temp != NO_TEMP || is_operation(recipe, IR_CONST))
        return true;
    if (recipe->kind == RECIPE_DIGIT) {
        const SumState *state = &planner->states[recipe->sum];
        return state->is_started && is_finished(planner, state, NO_RECIPE);
    }
    return recipe->op == IR_LOAD && planner->factors.at[recipe->in[0]].temp != NO_TEMP &&
           stores_before(planner, recipe->source) == planner->stores_done;
}

// The other selects on the same condition follow at once, while a flag holds it.
static void plan_like_selects(Planner *planner, int condition) {
    for (int id = 0; id < planner->sums->recipes.count; id++) {
        const Recipe *recipe = recipe_of(planner, id);
        if (is_operation(recipe, IR_SELECT) && recipe->in[0] == condition &&
            is_at_hand(planner, recipe->in[1]) && is_at_hand(planner, recipe->in[2]))
            plan_factor(planner, id);
    }
}

static Temp plan_factor(Planner *planner, int factor) {
    if (planner->factors.at[factor].temp != NO_TEMP)
        return planner->factors.at[factor].temp;
    Chains *chains = planner->chains;
    if (is_blocked(planner, factor))
        refuse(chains->ws, "its sums depend on each other in a circle");
    const Recipe *recipe = recipe_of(planner, factor);
    Temp temp = recipe->kind == RECIPE_DIGIT ? plan_digit(planner, factor)
                                             : plan_operation(planner, factor);
    if (planner->factors.at[factor].temp != NO_TEMP)
        return planner->factors.at[factor].temp;
    TempInfo *info = chain_temp(chains, temp);
    // From here on the validator knows the word by its name, and by that name's bound.
    if (info->kind != TEMP_CONSTANT)
        info->max = recipe->max;
    info->is_bit |= planner->factors.at[factor].is_bit;
    if (info->kind == TEMP_COMPUTED && recipe->source != NO_VALUE)
        info->source = recipe->source;
    settle_factor(planner, factor, temp);
    if (is_operation(recipe, IR_SELECT))
        plan_like_selects(planner, recipe->in[0]);
    return temp;
}

static void start_planner(Planner *planner) {
    const Sums *sums = planner->sums;
    Chains *chains = planner->chains;
    VEC_EACH (recipe, sums->recipes)
        VEC_PUSH(chains->ws, planner->factors,
                 (Factor){NO_TEMP, recipe->max, .is_bit = recipe->is_bit || recipe->max == 1});
    planner->one = constant_factor(planner, 1);
    planner->states = NEW_ARRAY(chains->ws, SumState, sums->sums.count);
    for (int id = 0; id < sums->sums.count; id++)
        planner->states[id] =
            (SumState){.id = id,
                       .accumulator = accumulator_new(chains, sums->sums.at[id].columns,
                                                      planner->resources.carry_flags),
                       .place = -1,
                       .pivot = NO_RECIPE};
    find_shapes(planner);
    for (int id = 0; id < sums->sums.count; id++) {
        chains->oracle.shape = planner->states[id].shape;
        list_summands(planner, &planner->states[id]);
    }
    for (int place = 0; place < planner->column_order.count; place++)
        planner->states[planner->column_order.at[place]].place = place;
}

static Chains *plan_region(Planner *planner, Workspace *ws, Choices choices) {
    const Sums *sums = planner->sums;
    Chains *chains = planner->chains = chains_new(ws, sums->region, choices);
    start_planner(planner);
    VEC_EACH (store, sums->stores) {
        plan_factor(planner, store->stored);
        plan_factor(planner, store->base);
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (sums->outputs[gpr] != NO_RECIPE)
            chains->outputs[gpr] = chain_held(chains, plan_factor(planner, sums->outputs[gpr]));
    while (planner->stores_done < sums->stores.count)
        plan_next_store(planner);
    chains->oracle.shape = 0;
    return chains;
}

Chains *plan_chains(Workspace *ws, const Sums *sums, Choices choices, Resources resources) {
    const Planner fresh = {.sums = sums, .resources = resources, .epoch = 1, .multiplier = NO_TEMP};
    Planner first = fresh;
    Chains *chains = plan_region(&first, ws, choices);
    // Only a finished plan shows which columns follow each other.
    Planner second = fresh;
    second.column_order = first.column_order;
    second.open_columns = open_columns(chains, &first.column_order);
    if (second.open_columns > 1) {
        const Choices consulted = chains->oracle.consulted;
        chains = plan_region(&second, ws, choices);
        for (int shape = 0; shape < MOST_SHAPES; shape++)
            chains->oracle.consulted.of_shape[shape] |= consulted.of_shape[shape];
    }
    chains_remove_dead_links(chains);
    order_operations(chains);
    return chains;
}
