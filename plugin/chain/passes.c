// SPDX-License-Identifier: GPL-3.0-or-later
// Writes the links of a pass that has been picked: its products, then the pass itself.
#include "chain/planning.h"

// Equal digits of a constant share one multiply.
static Temp wide_product(Planner *planner, Temp a, Temp b) {
    Chains *chains = planner->chains;
    for (int i = chains->links.count - 1; i >= 0 && chains->links.at[i].kind == LINK_PRODUCT; i--)
        if (chains->links.at[i].in[0] == a && chains->links.at[i].in[1] == b)
            return chains->links.at[i].out[0];
    planner->multiplier = a;
    return chain_product(chains, a, b);
}

static Temp shifted(Chains *chains, IrOp op, Temp word, int count) {
    return chain_operation(chains, op, (Temp[]){word, NO_TEMP, NO_TEMP}, count);
}

// Puts the words of multiplier * other among the operands.
static void put_product(Planner *planner, PassOperands *operands, int column, int multiplier,
                        int other, bool is_alone) {
    Chains *chains = planner->chains;
    const Factor a = planner->factors.at[multiplier];
    const Factor b = planner->factors.at[other];
    uint64_t max[2];
    ir_compute(IR_MUL, (uint64_t[3]){a.max, b.max}, 0, max);
    operands_raise_limit(operands, column, a.max, b.max);
    chains->origin.column = column;
    if (multiplier == planner->one || other == planner->one) {
        operands_put(operands, column, multiplier == planner->one ? b.temp : a.temp);
        return;
    }
    Temp low;
    Temp high = NO_TEMP;
    if (max[1] == 0 ||
        (column == operands->columns - 1 && (is_alone || planner->resources.carry_flags == 1))) {
        low = chain_operation(chains, IR_MUL, (Temp[]){a.temp, b.temp, NO_TEMP}, 0);
    } else if (chain_temp(chains, b.temp)->kind == TEMP_CONSTANT &&
               __builtin_popcountll(b.max) == 1 && planner_chooses(planner, CHOICE_SHIFTS)) {
        low = shifted(chains, IR_SHL, a.temp, __builtin_ctzll(b.max));
        high = shifted(chains, IR_SHR, a.temp, WORD_BITS - __builtin_ctzll(b.max));
    } else {
        low = wide_product(planner, a.temp, b.temp);
        high = low + 1;
    }
    if (high != NO_TEMP)
        chain_temp(chains, high)->max = max[1];
    else if (max[1] == 0)
        chain_temp(chains, low)->max = max[0];
    operands_put(operands, column, low);
    operands_put(operands, column + 1, high);
}

static void put_masked(Planner *planner, PassOperands *operands, const Summand *summand) {
    Chains *chains = planner->chains;
    const Factor constant = planner->factors.at[summand->y];
    const Temp arms[] = {constant.temp, chain_constant(chains, 0)};
    Temp word = add_select(chains, planner->factors.at[summand->x].temp, arms[summand->is_inverted],
                           arms[!summand->is_inverted]);
    chain_temp(chains, word)->max = constant.max;
    operands_raise_limit(operands, summand->column, 1, constant.max);
    operands_put(operands, summand->column, word);
}

static Summand *take(Planner *planner, SumState *state, int index) {
    Summand *summand = &state->summands.at[index];
    summand->is_picked = summand->is_done = true;
    planner->chains->origin = (Origin){state->id, summand->column, summand->source, 0};
    return summand;
}

static void put_picks(Planner *planner, SumState *state, const Picked *picked,
                      PassOperands *operands) {
    VEC_EACH (pick, picked->picks) {
        const Summand *summand = take(planner, state, pick->summand);
        if (summand->is_masked)
            put_masked(planner, operands, summand);
        else
            put_product(planner, operands, summand->column, pick->multiplier,
                        summand->x == pick->multiplier ? summand->y : summand->x, pick->is_alone);
    }
    if (picked->carry_in >= 0) {
        const Summand *carry = take(planner, state, picked->carry_in);
        operands->carry_in = planner->factors.at[carry->x].temp;
        operands_raise_limit(operands, carry->column, 1, 1);
    }
    operands->is_partial = picked->is_partial;
}

// x * multiple * B^column, on its own.
static Accumulator multiple_of(Planner *planner, const Accumulator *like, int x,
                               mpz_srcptr multiple, int column) {
    Accumulator product = accumulator_new(planner->chains, like->columns, like->flags);
    PassOperands operands = operands_new(&product);
    for (int i = 0; i < (int)mpz_size(multiple) && column + i < like->columns; i++) {
        uint64_t digit = mpz_getlimbn(multiple, i);
        if (digit)
            put_product(planner, &operands, column + i, x, constant_factor(planner, digit), false);
    }
    accumulator_add(&product, &operands);
    return product;
}

// With multiple = high * B^run - low, one pass subtracts x * low from the accumulator and takes
// its last borrow out of x * high. That cannot borrow again, since the multiple is positive.
static void add_by_complement(Planner *planner, Accumulator *accumulator, const Summand *summand) {
    Workspace *ws = planner->chains->ws;
    int run = end_of_ones(summand->multiple);
    int middle = summand->column + run;
    mpz_ptr high = integer_new(ws);
    mpz_ptr low = integer_new(ws);
    mpz_cdiv_q_2exp(high, summand->multiple, column_bits(run));
    mpz_cdiv_r_2exp(low, summand->multiple, column_bits(run));
    mpz_neg(low, low);
    Accumulator below = multiple_of(planner, accumulator, summand->x, low, summand->column);
    Accumulator above = multiple_of(planner, accumulator, summand->x, high, middle);

    above.columns =
        min_int(middle + (int)mpz_size(high) + (mpz_cmp_ui(high, 1) != 0), above.columns);
    for (int column = summand->column; column < middle; column++)
        above.words[column] = accumulator->words[column];
    PassOperands subtrahend = operands_new(&above);
    for (int column = summand->column; column < above.columns; column++)
        operands_put(&subtrahend, column, below.words[column]);
    accumulator_subtract(&above, &subtrahend);

    PassOperands rest = operands_new(accumulator);
    for (int column = summand->column; column < above.columns; column++)
        if (column < middle)
            accumulator->words[column] = above.words[column];
        else
            operands_put(&rest, column, above.words[column]);
    mpz_mul_ui(rest.limit, summand->multiple, planner->factors.at[summand->x].max);
    mpz_mul_2exp(rest.limit, rest.limit, column_bits(summand->column));
    accumulator_add(accumulator, &rest);
}

static PassOperands words_of(const Accumulator *accumulator) {
    PassOperands words = operands_new(accumulator);
    for (int column = 0; column < accumulator->columns; column++)
        operands_put(&words, column, accumulator->words[column]);
    mpz_set(words.limit, accumulator->limit);
    return words;
}

// With two flags, one doubles the cross products while the diagonal goes in on the other.
static void add_doubling(Planner *planner, SumState *state, const Picked *picked) {
    Accumulator *accumulator = &state->accumulator;
    PassOperands operands = words_of(accumulator);
    if (accumulator->flags == 1) {
        accumulator_add(accumulator, &operands);
        operands = operands_new(accumulator);
    }
    put_picks(planner, state, picked, &operands);
    accumulator_add(accumulator, &operands);
    state->must_double = false;
}

static PassOperands copy_of(const Accumulator *accumulator, const PassOperands *operands) {
    PassOperands copy = operands_new(accumulator);
    for (int column = operands->first; column <= operands->last; column++)
        for (int i = 0; i < operands->at[column].count; i++)
            operands_put(&copy, column, operands->at[column].words[i]);
    mpz_set(copy.limit, operands->limit);
    return copy;
}

static void add_picks(Planner *planner, SumState *state, const Picked *picked) {
    Accumulator *accumulator = &state->accumulator;
    PassOperands operands = operands_new(accumulator);
    put_picks(planner, state, picked, &operands);
    const Summand first = state->summands.at[picked->picks.at[0].summand];
    if (first.is_twice) {
        const PassOperands again = copy_of(accumulator, &operands);
        accumulator_add(accumulator, &again);
    }
    Temp carry = picked->kind == PICKED_SUBTRACTION ? accumulator_subtract(accumulator, &operands)
                                                    : accumulator_add(accumulator, &operands);
    if (carry != NO_TEMP)
        insert_word(planner, state, carry,
                    (Summand){.column = operands.last + 1, .phase = first.phase});
}

void add_pass(Planner *planner, SumState *state, const Picked *picked) {
    Chains *chains = planner->chains;
    if (picked->kind == PICKED_NOTHING)
        return;
    chains->origin = (Origin){state->id, 0, NO_VALUE, 0};
    chains->starts_operation |= !state->has_links && state->accumulator.columns > 2;
    state->has_links = true;
    if (picked->kind == PICKED_COMPLEMENT)
        add_by_complement(planner, &state->accumulator,
                          take(planner, state, picked->picks.at[0].summand));
    else if (picked->kind == PICKED_DOUBLING)
        add_doubling(planner, state, picked);
    else
        add_picks(planner, state, picked);
    planner->epoch++;
}
