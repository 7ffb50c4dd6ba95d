// SPDX-License-Identifier: GPL-3.0-or-later
// The words that are no digits: each is one operation, in its simplest form.
#include "chain/planning.h"

// Undoes the shifts and additions that GCC makes of a multiply by a constant.
static WordMultiple as_multiple(const Planner *planner, int id, int depth) {
    const Recipe *recipe = &planner->sums->recipes.at[id];
    const WordMultiple itself = {id, 1};
    if (recipe->kind != RECIPE_OPERATION || depth == 0)
        return itself;
    if (recipe->op == IR_CONST && recipe->imm == 0)
        return (WordMultiple){NO_RECIPE, 0};
    if (recipe->op != IR_SHL && recipe->op != IR_ADD && recipe->op != IR_SUB)
        return itself;
    WordMultiple total = as_multiple(planner, recipe->in[0], depth - 1);
    if (recipe->op == IR_SHL)
        return (WordMultiple){total.of, total.times << recipe->imm};
    for (int i = 1; i < 3; i++) {
        WordMultiple term = as_multiple(planner, recipe->in[i], depth - 1);
        if (total.of == NO_RECIPE)
            total.of = term.of;
        if (term.of != NO_RECIPE && term.of != total.of)
            return itself;
        total.times += recipe->op == IR_ADD ? term.times : -term.times;
    }
    return total;
}

WordMultiple as_one_product(Planner *planner, int id) {
    enum {
        DEPTH = 5
    };
    WordMultiple multiple = as_multiple(planner, id, DEPTH);
    if (multiple.of == id || multiple.of == NO_RECIPE || multiple.times <= 1 ||
        multiple.times == UINT64_MAX || planner->sums->recipes.at[id].op == IR_SHL ||
        planner_chooses(planner, CHOICE_SHIFTS))
        multiple.of = NO_RECIPE;
    return multiple;
}

// The x of a word that is a constant minus x, such as a mask made from a carry; else NO_TEMP.
static Temp subtracted_from_constant(const Chains *chains, Temp temp, uint64_t *constant) {
    int maker = chain_temp(chains, temp)->maker;
    const Link *link = maker == NO_MAKER ? NULL : &chains->links.at[maker];
    if (!link || link->kind != LINK_OPERATION || link->op != IR_SUB ||
        chain_temp(chains, link->in[0])->kind != TEMP_CONSTANT ||
        !temp_is_number(&chains->temps, link->in[2], 0))
        return NO_TEMP;
    *constant = chain_temp(chains, link->in[0])->number;
    return link->in[1];
}

// A select reads only the low bit, so it can take its condition from where that came from.
Temp add_select(Chains *chains, Temp condition, Temp odd, Temp even) {
    uint64_t constant;
    Temp inner = subtracted_from_constant(chains, condition, &constant);
    if (inner != NO_TEMP && chain_temp(chains, inner)->kind == TEMP_COMPUTED)
        return constant % 2 ? add_select(chains, inner, even, odd)
                            : add_select(chains, inner, odd, even);
    return chain_operation(chains, IR_SELECT, (Temp[]){condition, odd, even}, 0);
}

Temp add_operation(Planner *planner, const Recipe *recipe, const Temp in[3]) {
    Chains *chains = planner->chains;
    switch (recipe->op) {
    case IR_CONST:
        return chain_constant(chains, recipe->imm);
    case IR_INPUT:
        return temp_new(&chains->temps, TEMP_INPUT, recipe->imm, recipe->source);
    case IR_SYMBOL:
        return temp_new(&chains->temps, TEMP_SYMBOL, recipe->imm, recipe->source);
    case IR_SELECT:
        return add_select(chains, in[0], in[1], in[2]);
    default:
        return chain_operation(chains, recipe->op, in, (int64_t)recipe->imm);
    }
}
