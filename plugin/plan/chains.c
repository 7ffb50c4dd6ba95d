// SPDX-License-Identifier: GPL-3.0-or-later
// A chain ends at the top column, where the accumulator's limit shows that it cannot carry, or in a
// word that is too small to overflow. The validator proves each of these again.
#include "plan/chains.h"

Accumulator accumulator_new(Plan *plan, int columns) {
    return (Accumulator){plan, columns, workspace_ints(plan->ws, columns, NO_TEMP),
                         integer_new(plan->ws)};
}

Tray tray_new(const Accumulator *accumulator) {
    Workspace *ws = accumulator->plan->ws;
    return (Tray){.columns = accumulator->columns,
                  .at = NEW_ARRAY(ws, TrayColumn, accumulator->columns),
                  .first = accumulator->columns,
                  .last = -1,
                  .limit = integer_new(ws)};
}

void tray_put(Tray *tray, int column, Temp word) {
    if (column >= tray->columns || word == NO_TEMP)
        return;
    tray->at[column].words[tray->at[column].count++] = word;
    tray->first = min_int(tray->first, column);
    tray->last = max_int(tray->last, column);
}

void tray_raise_limit(Tray *tray, int column, uint64_t a, uint64_t b) {
    mpz_t scaled;
    mpz_init_set_ui(scaled, a);
    mpz_mul_2exp(scaled, scaled, column_bits(column));
    mpz_addmul_ui(tray->limit, scaled, b);
    mpz_clear(scaled);
}

int words_in_column(const Accumulator *accumulator, const Tray *tray, int column) {
    return column < tray->columns ? tray->at[column].count + (accumulator->words[column] != NO_TEMP)
                                  : 0;
}

typedef struct {
    Plan *plan;
    Temp zero;
    bool carry, overflow; // whether the flag may be set
    bool needs_overflow;  // in this column or a later one, so nothing may destroy OF
    bool is_cleared;      // CF is known to be zero, and the chain is to start by reading it
} Chains;

static Temp add_on(Chains *chains, X86Op op, bool *flag, Temp a, Temp b) {
    Plan *plan = chains->plan;
    uint64_t max;
    bool carries = __builtin_add_overflow(temp_info(plan, a)->max, temp_info(plan, b)->max, &max);
    carries |= __builtin_add_overflow(max, *flag, &max);
    Value source = temp_info(plan, b)->source;
    plan->origin.value = source != NO_VALUE ? source : temp_info(plan, a)->source;
    Temp total = plan_step(plan, op, a, b, 0);
    temp_info(plan, total)->max = carries ? UINT64_MAX : max;
    *flag = carries;
    return total;
}

static Temp add_on_overflow(Chains *chains, Temp a, Temp b) {
    return add_on(chains, X86_ADOX, &chains->overflow, a, b);
}

static Temp add_on_carry(Chains *chains, Temp a, Temp b) {
    X86Op op = chains->needs_overflow || chains->overflow ? X86_ADCX
               : chains->carry || chains->is_cleared      ? X86_ADC
                                                          : X86_ADD;
    chains->is_cleared = false;
    if (op != X86_ADCX && b == chains->zero && a != b)
        b = plan_constant(chains->plan, 0); // an immediate frees the register
    return add_on(chains, op, &chains->carry, a, b);
}

static Temp carry_as_word(Chains *chains) {
    Plan *plan = chains->plan;
    Temp word = plan_step(plan, X86_SETC, chains->zero, NO_TEMP, 0);
    temp_info(plan, word)->max = 1;
    temp_info(plan, word)->in_carry = plan->carry_from;
    chains->carry = false;
    return word;
}

// OF goes first and leaves at most two words, for CF.
static void run_overflow(Chains *chains, TrayColumn *column) {
    Temp *words = column->words;
    if (column->count == 2 && chains->overflow && chains->carry)
        // A high word has room for a carry, so OF can end there at no cost.
        for (int i = 1; i >= 0; i--)
            if (temp_info(chains->plan, words[i])->max < UINT64_MAX) {
                words[i] = add_on_overflow(chains, words[i], chains->zero);
                return;
            }
    if (column->count < COLUMN_CAPACITY && !chains->overflow)
        return;
    while (column->count < 2)
        words[column->count++] = chains->zero;
    words[0] = add_on_overflow(chains, words[0], words[1]);
    words[1] = words[2];
    column->count--;
}

static Temp add_column(Chains *chains, TrayColumn column) {
    run_overflow(chains, &column);
    if (column.count == 2)
        return add_on_carry(chains, column.words[0], column.words[1]);
    if (!chains->carry)
        return column.count ? column.words[0] : NO_TEMP;
    if (column.count)
        return add_on_carry(chains, column.words[0], chains->zero);
    // SETC leaves CF as it is, which a later column would take for a new carry.
    return chains->needs_overflow ? add_on_carry(chains, chains->zero, chains->zero)
                                  : carry_as_word(chains);
}

static TrayColumn gather(const Accumulator *accumulator, const Tray *tray, int column) {
    TrayColumn all = {{NO_TEMP, NO_TEMP, NO_TEMP}, 0};
    if (accumulator->words[column] != NO_TEMP)
        all.words[all.count++] = accumulator->words[column];
    for (int i = 0; i < tray->at[column].count; i++)
        all.words[all.count++] = tray->at[column].words[i];
    return all;
}

static int products_on(const Plan *plan, const Tray *tray) {
    int count = 0;
    for (int column = tray->first; column <= tray->last; column++)
        for (int i = 0; i < tray->at[column].count; i++) {
            Temp word = tray->at[column].words[i];
            int step = temp_info(plan, word)->step;
            count += step != NO_STEP && plan->steps.at[step].out[1] == word;
        }
    return count;
}

// See `binds_early` in cost/cpu.h.
static bool starts_cleared(Plan *plan, int products) {
    if (!is_chosen(plan, CHOICE_CLEARED_ROWS))
        return false;
    return products > 1 || is_chosen(plan, CHOICE_CLEARED_SUMS);
}

void accumulator_add(Accumulator *accumulator, const Tray *tray) {
    Plan *plan = accumulator->plan;
    if (accumulator->limit)
        mpz_add(accumulator->limit, accumulator->limit, tray->limit);
    int last_full = -1;
    for (int column = tray->first; column <= tray->last; column++)
        if (words_in_column(accumulator, tray, column) == COLUMN_CAPACITY)
            last_full = column;
    plan->origin.column = tray->first;
    plan->origin.value = NO_VALUE;
    bool clears =
        last_full < 0 && tray->columns > 2 && starts_cleared(plan, products_on(plan, tray));
    Chains chains = {.plan = plan,
                     .zero =
                         last_full >= 0 || clears ? plan_clear_flags(plan) : plan_constant(plan, 0),
                     .is_cleared = clears};
    for (int column = tray->first;
         column < tray->columns && (column <= tray->last || chains.carry || chains.overflow);
         column++) {
        plan->origin.column = column;
        chains.needs_overflow = column <= last_full;
        accumulator->words[column] = add_column(&chains, gather(accumulator, tray, column));
        if (accumulator->limit && (int)mpz_size(accumulator->limit) <= column + 1)
            break;
    }
}

void subtract_words(Temp *words, const Accumulator *subtrahend, int first, int end) {
    Plan *plan = subtrahend->plan;
    Temp zero = plan_constant(plan, 0);
    Temp mask = NO_TEMP;
    bool is_cleared = is_chosen(plan, CHOICE_CLEARED_BORROWS);
    if (is_cleared)
        plan_clear_flags(plan);
    for (int column = first; column < end; column++) {
        Temp a = words[column];
        Temp b = subtrahend->words[column];
        plan->origin.column = column;
        if (a != NO_TEMP || b != NO_TEMP || column == first) {
            plan->origin.value = temp_info(plan, b != NO_TEMP   ? b
                                                 : a != NO_TEMP ? a
                                                                : zero)
                                     ->source;
            words[column] = plan_step(plan, column == first && !is_cleared ? X86_SUB : X86_SBB,
                                      a == NO_TEMP ? zero : a, b == NO_TEMP ? zero : b, 0);
            mask = NO_TEMP;
            continue;
        }
        if (mask == NO_TEMP) {
            mask = plan_step(plan, X86_MASK, NO_TEMP, NO_TEMP, 0);
            temp_info(plan, mask)->in_carry = plan->carry_from;
        }
        words[column] = mask;
    }
}
