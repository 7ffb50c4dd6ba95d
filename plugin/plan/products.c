// SPDX-License-Identifier: GPL-3.0-or-later
// The cheapest steps for one product, and for a multiple of a constant with a run of ones.
#include "plan/planning.h"

static bool is_power_of_two(uint64_t number) {
    return number && !(number & (number - 1));
}

static bool is_lea_factor(uint64_t number) {
    return number == 2 || number == 3 || number == 5 || number == 9;
}

// a times a factor that takes two one-cycle steps at most, or NO_TEMP.
static Temp sparse_product(Planner *planner, Temp a, uint64_t factor) {
    Plan *plan = planner->plan;
    if (factor == 1)
        return a;
    if (is_lea_factor(factor))
        return plan_step(plan, X86_LEA, a, a, (int64_t)factor - 1);
    if (is_power_of_two(factor))
        return plan_step(plan, X86_SHL, a, NO_TEMP, __builtin_ctzll(factor));
    if (factor == UINT64_MAX)
        return plan_step(plan, X86_NEG, a, NO_TEMP, 0);
    for (uint64_t scale = 2; scale <= 8; scale *= 2)
        if ((factor - 1) % scale == 0 && is_lea_factor((factor - 1) / scale) &&
            is_chosen(planner->plan, CHOICE_SHIFTS))
            return plan_step(plan, X86_LEA, a, sparse_product(planner, a, (factor - 1) / scale),
                             (int64_t)scale);
    if (is_power_of_two(factor - 1) && is_chosen(planner->plan, CHOICE_SHIFTS))
        return plan_step(plan, X86_ADD, sparse_product(planner, a, factor - 1), a, 0);
    return NO_TEMP;
}

Temp low_product(Planner *planner, Temp a, Temp b) {
    Plan *plan = planner->plan;
    if (temp_info(plan, b)->kind != TEMP_CONSTANT)
        return temp_info(plan, a)->kind == TEMP_CONSTANT ? low_product(planner, b, a)
                                                         : plan_step(plan, X86_IMUL, a, b, 0);
    uint64_t factor = temp_info(plan, b)->number;
    Temp sparse = sparse_product(planner, a, factor);
    if (sparse != NO_TEMP)
        return sparse;
    return fits_immediate(factor) ? plan_step(plan, X86_IMUL_BY, a, NO_TEMP, (int64_t)factor)
                                  : plan_step(plan, X86_IMUL, a, b, 0);
}

typedef struct {
    int of; // a recipe, or NO_RECIPE for zero
    uint64_t times;
} Multiple;

// Undoes the shifts and additions that GCC makes of a multiply by a constant.
static Multiple as_multiple(const Planner *planner, int id, int depth) {
    const Recipe *recipe = &planner->sums->recipes.at[id];
    const Multiple itself = {id, 1};
    if (recipe->kind != RECIPE_OPERATION || depth == 0)
        return itself;
    if (recipe->op == IR_CONST && recipe->imm == 0)
        return (Multiple){NO_RECIPE, 0};
    if (recipe->op != IR_SHL && recipe->op != IR_ADD && recipe->op != IR_SUB)
        return itself;
    Multiple total = as_multiple(planner, recipe->in[0], depth - 1);
    if (recipe->op == IR_SHL)
        return (Multiple){total.of, total.times << recipe->imm};
    for (int i = 1; i < 3; i++) {
        Multiple term = as_multiple(planner, recipe->in[i], depth - 1);
        if (total.of == NO_RECIPE)
            total.of = term.of;
        if (term.of != NO_RECIPE && term.of != total.of)
            return itself;
        total.times += recipe->op == IR_ADD ? term.times : -term.times;
    }
    return total;
}

Temp plan_as_product(Planner *planner, int id) {
    enum {
        DEPTH = 5
    };
    const Recipe *recipe = &planner->sums->recipes.at[id];
    Multiple multiple = as_multiple(planner, id, DEPTH);
    if (multiple.of == id || multiple.of == NO_RECIPE || multiple.times <= 1 ||
        recipe->op == IR_SHL || is_chosen(planner->plan, CHOICE_SHIFTS))
        return NO_TEMP;
    Temp word = materialise(planner, multiple.of);
    planner->plan->origin = outside_sums(recipe->source);
    return low_product(planner, word, plan_constant(planner->plan, multiple.times));
}

// Equal digits of a constant share one multiply.
static Temp wide_product(Planner *planner, Temp a, Temp b) {
    Plan *plan = planner->plan;
    for (int i = plan->steps.count - 1; i >= 0 && plan->steps.at[i].op == X86_MULX; i--)
        if (plan->steps.at[i].in[0] == a && plan->steps.at[i].in[1] == b)
            return plan->steps.at[i].out[0];
    planner->multiplier = a;
    return plan_step(plan, X86_MULX, a, b, 0);
}

void put_product(Planner *planner, Tray *tray, int column, int multiplier, int other,
                 bool is_alone) {
    Plan *plan = planner->plan;
    Temp a = planner->factors.at[multiplier].temp;
    Temp b = planner->factors.at[other].temp;
    uint64_t a_max = planner->factors.at[multiplier].max;
    uint64_t b_max = planner->factors.at[other].max;
    uint64_t max[2];
    ir_compute(IR_MUL, (uint64_t[3]){a_max, b_max}, 0, max);
    tray_raise_limit(tray, column, a_max, b_max);
    plan->origin.column = column;
    if (multiplier == planner->one || other == planner->one) {
        tray_put(tray, column, multiplier == planner->one ? b : a);
        return;
    }
    Temp low;
    Temp high = NO_TEMP;
    if (max[1] == 0 || (column == tray->columns - 1 && is_alone)) {
        low = low_product(planner, a, b);
    } else if (temp_info(plan, b)->kind == TEMP_CONSTANT && is_power_of_two(b_max) &&
               is_chosen(planner->plan, CHOICE_SHIFTS)) {
        low = plan_step(plan, X86_SHL, a, NO_TEMP, __builtin_ctzll(b_max));
        high = plan_step(plan, X86_SHR, a, NO_TEMP, WORD_BITS - __builtin_ctzll(b_max));
    } else {
        low = wide_product(planner, a, b);
        high = low + 1;
    }
    if (high != NO_TEMP)
        temp_info(plan, high)->max = max[1];
    else if (max[1] == 0 && temp_info(plan, low)->kind == TEMP_COMPUTED)
        temp_info(plan, low)->max = max[0];
    tray_put(tray, column, low);
    tray_put(tray, column + 1, high);
}

int end_of_ones(mpz_srcptr multiple) {
    int size = (int)mpz_size(multiple);
    int end = 0;
    while (end < size && !mpz_getlimbn(multiple, end))
        end++;
    // The lowest digit does not count: its complement is 1, not 0.
    for (end++; end < size && mpz_getlimbn(multiple, end) != UINT64_MAX;)
        end++;
    if (end >= size)
        return 0;
    while (end < size && mpz_getlimbn(multiple, end) == UINT64_MAX)
        end++;
    return end;
}

// x * multiple * B^column, on its own.
static Accumulator multiple_of(Planner *planner, int columns, int x, mpz_srcptr multiple,
                               int column) {
    Accumulator product = accumulator_new(planner->plan, columns);
    Tray tray = tray_new(&product);
    for (int i = 0; i < (int)mpz_size(multiple) && column + i < columns; i++) {
        uint64_t digit = mpz_getlimbn(multiple, i);
        if (digit)
            put_product(planner, &tray, column + i, x, constant_factor(planner, digit), false);
    }
    accumulator_add(&product, &tray);
    return product;
}

// With multiple = high * B^run - low, one chain subtracts x * low from the accumulator and takes
// its last borrow out of x * high. That cannot borrow again, since the multiple is positive.
void add_by_complement(Planner *planner, Accumulator *accumulator, const Summand *summand) {
    Workspace *ws = planner->plan->ws;
    int run = end_of_ones(summand->multiple);
    int middle = summand->column + run;
    mpz_ptr high = integer_new(ws);
    mpz_ptr low = integer_new(ws);
    mpz_cdiv_q_2exp(high, summand->multiple, column_bits(run));
    mpz_cdiv_r_2exp(low, summand->multiple, column_bits(run));
    mpz_neg(low, low);
    Accumulator below =
        multiple_of(planner, accumulator->columns, summand->x, low, summand->column);
    Accumulator above = multiple_of(planner, accumulator->columns, summand->x, high, middle);

    int end = min_int(middle + (int)mpz_size(high) + (mpz_cmp_ui(high, 1) != 0), above.columns);
    for (int column = summand->column; column < middle; column++)
        above.words[column] = accumulator->words[column];
    subtract_words(above.words, &below, summand->column, end);
    Tray tray = tray_new(accumulator);
    for (int column = summand->column; column < end; column++)
        if (column < middle)
            accumulator->words[column] = above.words[column];
        else
            tray_put(&tray, column, above.words[column]);
    mpz_mul_ui(tray.limit, summand->multiple, planner->factors.at[summand->x].max);
    mpz_mul_2exp(tray.limit, tray.limit, column_bits(summand->column));
    accumulator_add(accumulator, &tray);
}
