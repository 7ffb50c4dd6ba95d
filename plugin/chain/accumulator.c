// SPDX-License-Identifier: GPL-3.0-or-later
// A pass ends at the top column, where the accumulator's limit shows that it cannot carry, or in a
// word that is too small to overflow. The validator proves each of these again.
#include "chain/accumulator.h"

Accumulator accumulator_new(Chains *chains, int columns, int flags) {
    return (Accumulator){chains, columns, workspace_ints(chains->ws, columns, NO_TEMP),
                         integer_new(chains->ws), flags};
}

PassOperands operands_new(const Accumulator *accumulator) {
    Workspace *ws = accumulator->chains->ws;
    return (PassOperands){.columns = accumulator->columns,
                          .at = NEW_ARRAY(ws, PassColumn, accumulator->columns),
                          .first = accumulator->columns,
                          .last = -1,
                          .limit = integer_new(ws),
                          .carry_in = NO_TEMP};
}

void operands_put(PassOperands *operands, int column, Temp word) {
    if (column >= operands->columns || word == NO_TEMP)
        return;
    operands->at[column].words[operands->at[column].count++] = word;
    operands->first = min_int(operands->first, column);
    operands->last = max_int(operands->last, column);
}

void operands_raise_limit(PassOperands *operands, int column, uint64_t a, uint64_t b) {
    mpz_t scaled;
    mpz_init_set_ui(scaled, a);
    mpz_mul_2exp(scaled, scaled, column_bits(column));
    mpz_addmul_ui(operands->limit, scaled, b);
    mpz_clear(scaled);
}

static bool has_two_in_a_column(const PassOperands *operands, const Temp *beside) {
    for (int column = operands->first; column <= operands->last; column++)
        if (operands->at[column].count > 1 && (!beside || beside[column] != NO_TEMP))
            return true;
    return false;
}

// The same total with one word a column, from a pass of its own.
static PassOperands joined(const Accumulator *like, const PassOperands *operands) {
    Accumulator total = accumulator_new(like->chains, like->columns, like->flags);
    accumulator_add(&total, operands);
    PassOperands words = operands_new(like);
    for (int column = operands->first; column < total.columns; column++)
        operands_put(&words, column, total.words[column]);
    mpz_set(words.limit, operands->limit);
    return words;
}

static Pass pass_from(const PassOperands *operands, bool subtracts) {
    return (Pass){.subtracts = subtracts,
                  .first = operands->first,
                  .columns = operands->at + operands->first,
                  .carry_in = operands->carry_in,
                  .carry_out = NO_TEMP};
}

static Temp finish_pass(Chains *chains, Pass pass, bool carries_out) {
    if (carries_out) {
        pass.carry_out = chain_digit(chains, 1);
        chain_temp(chains, pass.carry_out)->is_bit = true;
    }
    chains->origin.column = pass.first;
    chain_pass(chains, pass);
    return pass.carry_out;
}

// Returns the word that the column leaves.
static Temp add_column(Chains *chains, PassColumn *column, int carries) {
    column->digit = NO_TEMP;
    if (column->count <= 1 && !carries)
        return column->count ? column->words[0] : NO_TEMP;
    uint64_t max = (uint64_t)carries;
    for (int i = 0; i < column->count; i++) {
        const TempInfo *word = chain_temp(chains, column->words[i]);
        column->most_carries += __builtin_add_overflow(max, word->max, &max);
        chains->origin.value = word->source != NO_VALUE ? word->source : chains->origin.value;
    }
    return column->digit = chain_digit(chains, column->most_carries ? UINT64_MAX : max);
}

static void put_first(PassColumn *column, Temp word) {
    for (int i = column->count++; i > 0; i--)
        column->words[i] = column->words[i - 1];
    column->words[0] = word;
}

Temp accumulator_add(Accumulator *accumulator, const PassOperands *operands) {
    if (accumulator->flags == 1 && has_two_in_a_column(operands, accumulator->words)) {
        const PassOperands words = joined(accumulator, operands);
        return accumulator_add(accumulator, &words);
    }
    if (accumulator->limit)
        mpz_add(accumulator->limit, accumulator->limit, operands->limit);
    Pass pass = pass_from(operands, false);
    int end = operands->is_partial ? operands->last + 1 : operands->columns;
    int carries = pass.carry_in != NO_TEMP;
    bool adds = false;
    for (int at = pass.first; at < end && (at <= operands->last || carries); at++) {
        PassColumn *column = &pass.columns[pass.count++];
        if (accumulator->words[at] != NO_TEMP)
            put_first(column, accumulator->words[at]);
        accumulator->chains->origin.value = NO_VALUE;
        accumulator->words[at] = add_column(accumulator->chains, column, carries);
        adds |= column->digit != NO_TEMP;
        carries = column->most_carries;
        if (accumulator->limit && (int)mpz_size(accumulator->limit) <= at + 1) {
            carries = 0;
            break;
        }
    }
    return adds ? finish_pass(accumulator->chains, pass, operands->is_partial && carries) : NO_TEMP;
}

Temp accumulator_subtract(Accumulator *accumulator, const PassOperands *operands) {
    if (has_two_in_a_column(operands, NULL)) {
        const PassOperands words = joined(accumulator, operands);
        return accumulator_subtract(accumulator, &words);
    }
    Chains *chains = accumulator->chains;
    Pass pass = pass_from(operands, true);
    int end = operands->is_partial ? operands->last + 1 : operands->columns;
    for (int at = pass.first; at < end; at++) {
        PassColumn *column = &pass.columns[pass.count++];
        Temp minuend = accumulator->words[at];
        Temp subtrahend = column->count ? column->words[0] : NO_TEMP;
        Temp named = subtrahend != NO_TEMP ? subtrahend : minuend;
        chains->origin.value = named == NO_TEMP ? NO_VALUE : chain_temp(chains, named)->source;
        *column = (PassColumn){{minuend, subtrahend}, 2, chain_digit(chains, UINT64_MAX), 1};
        accumulator->words[at] = column->digit;
    }
    accumulator->limit = NULL;
    return finish_pass(chains, pass, operands->is_partial);
}
