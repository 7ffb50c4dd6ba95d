// SPDX-License-Identifier: GPL-3.0-or-later
// A pass runs on CF, and on OF too while its columns hold three words.
#include "x86/lowering.h"

typedef struct {
    Lowering *lowering;
    Plan *plan;
    Temp zero;
    bool carry, overflow; // whether the flag may be set
    bool needs_overflow;  // in this column or a later one, so nothing may destroy OF
    bool is_cleared;      // CF is known to be zero, and the chain is to start by reading it
} Adder;

static Temp add_on(Adder *adder, X86Op op, bool *flag, Temp a, Temp b) {
    Plan *plan = adder->plan;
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

static Temp add_on_overflow(Adder *adder, Temp a, Temp b) {
    return add_on(adder, X86_ADOX, &adder->overflow, a, b);
}

static Temp add_on_carry(Adder *adder, Temp a, Temp b) {
    X86Op op = adder->needs_overflow || adder->overflow ? X86_ADCX
               : adder->carry || adder->is_cleared      ? X86_ADC
                                                        : X86_ADD;
    adder->is_cleared = false;
    if (op != X86_ADCX && b == adder->zero && a != b)
        b = plan_constant(adder->plan, 0); // an immediate frees the register
    return add_on(adder, op, &adder->carry, a, b);
}

// OF goes first and leaves at most two words, for CF.
static void run_overflow(Adder *adder, PassColumn *column) {
    Temp *words = column->words;
    if (column->count == 2 && adder->overflow && adder->carry)
        // A high word has room for a carry, so OF can end there at no cost.
        for (int i = 1; i >= 0; i--)
            if (temp_info(adder->plan, words[i])->max < UINT64_MAX) {
                words[i] = add_on_overflow(adder, words[i], adder->zero);
                return;
            }
    if (column->count < COLUMN_CAPACITY && !adder->overflow)
        return;
    while (column->count < 2)
        words[column->count++] = adder->zero;
    words[0] = add_on_overflow(adder, words[0], words[1]);
    words[1] = words[2];
    column->count--;
}

static Temp add_column(Adder *adder, PassColumn column) {
    for (int i = 0; i < column.count; i++)
        column.words[i] = lowered(adder->lowering, column.words[i]);
    run_overflow(adder, &column);
    if (column.count == 2)
        return add_on_carry(adder, column.words[0], column.words[1]);
    if (!adder->carry)
        return column.count ? column.words[0] : plan_constant(adder->plan, 0);
    if (column.count)
        return add_on_carry(adder, column.words[0], adder->zero);
    // SETC leaves CF as it is, which a later column would take for a new carry.
    if (adder->needs_overflow)
        return add_on_carry(adder, adder->zero, adder->zero);
    adder->carry = false;
    return carry_as_bit(adder->lowering, adder->zero);
}

static int products_in(const Chains *chains, const Pass *pass) {
    int count = 0;
    for (const PassColumn *column = pass->columns; column < pass->columns + pass->count; column++)
        for (int i = 0; i < column->count; i++) {
            int maker = chain_temp(chains, column->words[i])->maker;
            count += maker != NO_MAKER && chains->links.at[maker].out[1] == column->words[i];
        }
    return count;
}

// See `binds_early` in cost/cpu.h.
static bool starts_cleared(Lowering *lowering, const Pass *pass) {
    if (pass->first + pass->count <= 2 || pass->carry_in != NO_TEMP ||
        !lowering_chooses(lowering, CHOICE_CLEARED_ROWS))
        return false;
    return products_in(lowering->chains, pass) > 1 ||
           lowering_chooses(lowering, CHOICE_CLEARED_SUMS);
}

static void lower_addition(Lowering *lowering, const Pass *pass) {
    Plan *plan = lowering->plan;
    int last_full = -1;
    for (int index = 0; index < pass->count; index++)
        if (pass->columns[index].count == COLUMN_CAPACITY)
            last_full = index;
    bool clears = last_full < 0 && starts_cleared(lowering, pass);
    Adder adder = {.lowering = lowering,
                   .plan = plan,
                   .zero =
                       last_full >= 0 || clears ? plan_clear_flags(plan) : plan_constant(plan, 0),
                   .carry = pass->carry_in != NO_TEMP,
                   .is_cleared = clears};
    for (int index = 0; index < pass->count; index++) {
        const PassColumn *column = &pass->columns[index];
        plan->origin.column = pass->first + index;
        adder.needs_overflow = index <= last_full;
        if (column->digit != NO_TEMP)
            define_lowered(lowering, column->digit, add_column(&adder, *column));
        if (!column->most_carries)
            adder.carry = adder.overflow = false;
    }
    if (pass->carry_out != NO_TEMP)
        define_lowered(lowering, pass->carry_out,
                       adder.carry ? carry_as_bit(lowering, adder.zero) : plan_constant(plan, 0));
}

static void lower_subtraction(Lowering *lowering, const Pass *pass) {
    Plan *plan = lowering->plan;
    Temp zero = plan_constant(plan, 0);
    Temp mask = NO_TEMP;
    bool reads_flag = pass->carry_in != NO_TEMP;
    if (!reads_flag && lowering_chooses(lowering, CHOICE_CLEARED_BORROWS)) {
        plan_clear_flags(plan);
        reads_flag = true;
    }
    for (int index = 0; index < pass->count; index++, reads_flag = true) {
        const PassColumn *column = &pass->columns[index];
        Temp a = lowered(lowering, column->words[0]);
        Temp b = lowered(lowering, column->words[1]);
        plan->origin.column = pass->first + index;
        if (a == NO_TEMP && b == NO_TEMP && reads_flag) {
            mask = mask == NO_TEMP ? carry_as_mask(lowering) : mask;
            define_lowered(lowering, column->digit, mask);
            continue;
        }
        mask = NO_TEMP;
        define_lowered(lowering, column->digit,
                       plan_step(plan, reads_flag ? X86_SBB : X86_SUB, a == NO_TEMP ? zero : a,
                                 b == NO_TEMP ? zero : b, 0));
    }
    if (pass->carry_out != NO_TEMP)
        define_lowered(lowering, pass->carry_out, carry_as_bit(lowering, zero));
}

void lower_pass(Lowering *lowering, const Pass *pass) {
    if (pass->carry_in != NO_TEMP)
        bit_to_carry(lowering, lowered(lowering, pass->carry_in));
    if (pass->subtracts)
        lower_subtraction(lowering, pass);
    else
        lower_addition(lowering, pass);
}
