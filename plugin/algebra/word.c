// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/word.h"

#include "algebra/bounds.h"
#include "algebra/floor.h"

static const Word NO_WORD = {0};

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t bits_up_to(uint64_t max) {
    return max ? UINT64_MAX >> __builtin_clzll(max) : 0;
}

static bool is_constant(const Word *word) {
    return word->form->count == 0;
}

static bool is_number(const Word *word, uint64_t number) {
    return is_constant(word) && word->min == number;
}

static bool same_word(Algebra *algebra, const Word *a, const Word *b) {
    return form_residue(algebra, a->form) == form_residue(algebra, b->form);
}

// Shares bounds between a word and its form, both ways.
static Word make_word(Algebra *algebra, Form *form, uint64_t min, uint64_t max, uint64_t bits) {
    form_narrow(algebra, form, min, smaller(max, bits));
    IntegerRange range = form_range(algebra, form);
    Word word = {.form = form, .min = mpz_get_ui(range.min), .max = mpz_get_ui(range.max)};
    word.bits = form->count ? bits & bits_up_to(word.max) : word.max;
    word.selector = form_selector(algebra, form, range.min, range.max);
    word.when[0] = integer_low_word(range.min);
    word.when[1] = integer_low_word(range.max);
    return word;
}

Word word_constant(Algebra *algebra, uint64_t number) {
    return (Word){form_constant(algebra, number), number, number, number, NULL, {0}};
}

Word word_of_atom(Algebra *algebra, Atom pattern, uint64_t min, uint64_t max) {
    bool is_new;
    Atom *atom = atom_find(algebra, pattern, &is_new);
    mpz_t low;
    mpz_t high;
    atom_set_range(algebra, atom, mpz_roinit_n(low, &min, 1), mpz_roinit_n(high, &max, 1));
    return make_word(algebra, atom->form, min, max, WORD_MAX);
}

Word word_refined(Algebra *algebra, Word word) {
    if (word.selector || is_constant(&word))
        return word;
    form_tighten(algebra, word.form);
    return make_word(algebra, word.form, word.min, word.max, word.bits);
}

// The two words of an exact total in [min, max].
static WordPair split(Algebra *algebra, Form *total, Wide min, Wide max, uint64_t low_bits) {
    uint64_t least_high = (uint64_t)(min >> WORD_BITS);
    uint64_t most_high = (uint64_t)(max >> WORD_BITS);
    form_narrow(algebra, total, min, max);
    Form *high = form_floor(algebra, total);
    Form *low = form_wrapped(algebra, total);
    bool one_high = least_high == most_high;
    return (WordPair){make_word(algebra, low, one_high ? (uint64_t)min & WORD_MAX : 0,
                                one_high ? (uint64_t)max & WORD_MAX : WORD_MAX, low_bits),
                      make_word(algebra, high, least_high, most_high, WORD_MAX)};
}

// For words whose sum is known not to carry.
static Word exact_sum(Algebra *algebra, const Word *a, const Word *b) {
    return make_word(algebra, form_plus(algebra, a->form, 1, b->form), larger(a->min, b->min),
                     WORD_MAX, a->bits | b->bits);
}

static WordPair add(Algebra *algebra, const Word *in) {
    if (is_number(&in[2], 0) && !(in[0].bits & in[1].bits))
        return (WordPair){exact_sum(algebra, &in[0], &in[1]), in[2]};
    for (int i = 0; i < 3; i++)
        form_accumulate_small(algebra, in[i].form, 1);
    // Low bits that are clear in all the addends are clear in the sum.
    uint64_t bits = in[0].bits | in[1].bits | in[2].bits;
    return split(algebra, form_finish(algebra), (Wide)in[0].min + in[1].min + in[2].min,
                 (Wide)in[0].max + in[1].max + in[2].max, (bits | -bits) & WORD_MAX);
}

static WordPair subtract(Algebra *algebra, const Word *in) {
    // With 2B added the total cannot be negative, and its high word is 2 - borrow.
    const Wide bias = (Wide)2 << WORD_BITS;
    mpz_mul_ui(algebra->pending_constant, algebra->base, 2);
    for (int i = 0; i < 3; i++)
        form_accumulate_small(algebra, in[i].form, i ? -1 : 1);
    WordPair biased = split(algebra, form_finish(algebra), bias + in[0].min - in[1].max - in[2].max,
                            bias + in[0].max - in[1].min - in[2].min, WORD_MAX);
    Form *borrow = form_plus(algebra, form_constant(algebra, 2), -1, biased.high.form);
    return (WordPair){biased.low, make_word(algebra, borrow, 0, 2, WORD_MAX)};
}

static Form *product(Algebra *algebra, const Word *a, const Word *b) {
    if (is_constant(a))
        return form_times(algebra, b->form, a->min);
    if (is_constant(b))
        return form_times(algebra, a->form, b->min);
    bool is_new;
    Atom *atom = atom_find(algebra, (Atom){.kind = ATOM_PRODUCT, .operand = {*a, *b}}, &is_new);
    mpz_ptr min = algebra->scratch[0];
    mpz_ptr max = algebra->scratch[1];
    mpz_set_ui(min, a->min);
    mpz_mul_ui(min, min, b->min);
    mpz_set_ui(max, a->max);
    mpz_mul_ui(max, max, b->max);
    atom_set_range(algebra, atom, min, max);
    return atom->form;
}

static WordPair multiply(Algebra *algebra, const Word *a, const Word *b) {
    int zeros =
        a->bits && b->bits ? __builtin_ctzll(a->bits) + __builtin_ctzll(b->bits) : WORD_BITS;
    return split(algebra, product(algebra, a, b), (Wide)a->min * b->min, (Wide)a->max * b->max,
                 zeros < WORD_BITS ? WORD_MAX << zeros : 0);
}

// A shift is one word of a product with a power of two.
static WordPair shifted_left(Algebra *algebra, const Word *word, uint64_t count) {
    Word power = word_constant(algebra, UINT64_C(1) << count);
    WordPair pair = multiply(algebra, word, &power);
    pair.low.bits &= word->bits << count;
    pair.high.bits &= word->bits >> (WORD_BITS - count);
    return pair;
}

static Word opaque(Algebra *algebra, IrOp op, Word a, Word b, uint64_t imm, uint64_t bits) {
    Word word = word_of_atom(
        algebra, (Atom){.kind = ATOM_OPAQUE, .op = op, .operand = {a, b}, .imm = imm}, 0, bits);
    word.bits &= bits;
    return word;
}

static Word shift_right_signed(Algebra *algebra, const Word *word, uint64_t count) {
    if (word->max <= WORD_MAX / 2)
        return shifted_left(algebra, word, WORD_BITS - count).high;
    if (count != WORD_BITS - 1)
        return opaque(algebra, IR_SAR, *word, NO_WORD, count, WORD_MAX);
    Word sign = shifted_left(algebra, word, 1).high;
    return make_word(algebra, form_times(algebra, sign.form, WORD_MAX), 0, WORD_MAX, WORD_MAX);
}

// The word that is `zero` or `one` as the selector says, linear in the selector.
static Word linear_choice(Algebra *algebra, Form *selector, uint64_t zero, uint64_t one) {
    mpz_set_ui(algebra->scratch[0], zero);
    mpz_set_ui(algebra->scratch[1], one);
    Form *form = form_chosen(algebra, selector, algebra->scratch[0], algebra->scratch[1]);
    return make_word(algebra, form, smaller(zero, one), larger(zero, one), zero | one);
}

// What the word is, given the selector's value.
static Word arm(Algebra *algebra, const Word *word, const Form *selector, int value) {
    const Atom *atom = form_as_atom(word->form);
    if (word->selector == selector)
        return word_constant(algebra, word->when[value]);
    if (atom && atom->kind == ATOM_SELECT && atom->argument == selector)
        return atom->operand[value];
    return *word;
}

// A choice between constants stays linear; any other choice is an atom, and so becomes a cmov.
static Word choice(Algebra *algebra, Form *selector, Word zero, Word one) {
    zero = arm(algebra, &zero, selector, 0);
    one = arm(algebra, &one, selector, 1);
    if (same_word(algebra, &zero, &one))
        return zero;
    if (is_constant(&zero) && is_constant(&one))
        return linear_choice(algebra, selector, zero.min, one.min);
    Atom pattern = {.kind = ATOM_SELECT, .argument = selector, .operand = {zero, one}};
    Word word =
        word_of_atom(algebra, pattern, smaller(zero.min, one.min), larger(zero.max, one.max));
    word.bits &= zero.bits | one.bits;
    return word;
}

// (x ^ y) ^ x = y.
static Word cancelled_xor(Algebra *algebra, const Word *a, const Word *b) {
    const Atom *atom = form_as_atom(a->form);
    if (atom && atom->kind == ATOM_OPAQUE && atom->op == IR_XOR)
        for (int i = 0; i < 2; i++)
            if (same_word(algebra, &atom->operand[i], b))
                return atom->operand[1 - i];
    return NO_WORD;
}

// The result if it is a constant or a word that exists already; else NO_WORD.
static Word trivial_bitwise(Algebra *algebra, IrOp op, const Word *a, const Word *b) {
    if (is_constant(a) && is_constant(b)) {
        uint64_t out[2];
        ir_compute(op, (uint64_t[3]){a->min, b->min}, 0, out);
        return word_constant(algebra, out[0]);
    }
    if (same_word(algebra, a, b))
        return op == IR_XOR ? word_constant(algebra, 0) : *a;
    if (op == IR_AND && !(a->bits & b->bits))
        return word_constant(algebra, 0);
    for (int i = 0; i < 2; i++) {
        const Word *x = i ? b : a;
        const Word *y = i ? a : b;
        if (op != IR_XOR && is_constant(y) && !(x->bits & ~y->min))
            return op == IR_AND ? *x : *y;
        if (op != IR_AND && is_number(y, 0))
            return *x;
        Word cancelled = op == IR_XOR ? cancelled_xor(algebra, x, y) : NO_WORD;
        if (cancelled.form)
            return cancelled;
    }
    return NO_WORD;
}

// Carries out the operation in both arms of a choice, if that leaves nothing to compute there.
// This turns every mask spelling of a select into one atom.
static Word bitwise_in_arms(Algebra *algebra, IrOp op, const Word *in, const Word *chooser) {
    const Atom *atom = form_as_atom(chooser->form);
    Form *selector = atom && atom->kind == ATOM_SELECT ? atom->argument : chooser->selector;
    if (!selector)
        return NO_WORD;
    Word arms[2];
    for (int value = 0; value < 2; value++) {
        Word a = arm(algebra, &in[0], selector, value);
        Word b = arm(algebra, &in[1], selector, value);
        arms[value] = trivial_bitwise(algebra, op, &a, &b);
        if (!arms[value].form)
            return NO_WORD;
    }
    return choice(algebra, selector, arms[0], arms[1]);
}

// Two carries out of one column, of which at most one is set.
static bool are_exclusive_bits(Algebra *algebra, const Word *a, const Word *b) {
    if (a->max > 1 || b->max > 1)
        return false;
    Form *total = form_plus(algebra, a->form, 1, b->form);
    form_tighten(algebra, total);
    return mpz_cmp_ui(form_range(algebra, total).max, 1) <= 0;
}

static Word bitwise(Algebra *algebra, IrOp op, const Word *in) {
    Word result = trivial_bitwise(algebra, op, &in[0], &in[1]);
    if (result.form)
        return result;
    if (op != IR_AND && are_exclusive_bits(algebra, &in[0], &in[1]))
        return exact_sum(algebra, &in[0], &in[1]);
    // Of two masks the older one chooses, in whichever order they are written.
    int older = in[0].selector && in[1].selector && in[1].selector->id < in[0].selector->id;
    for (int i = 0; i < 2 && !result.form; i++)
        result = bitwise_in_arms(algebra, op, in, &in[i ^ older]);
    if (result.form)
        return result;
    if (op != IR_AND && !(in[0].bits & in[1].bits))
        return exact_sum(algebra, &in[0], &in[1]);
    for (int i = 0; i < 2; i++)
        if (op == IR_XOR && is_number(&in[i], WORD_MAX))
            return make_word(algebra, form_plus(algebra, in[i].form, -1, in[1 - i].form),
                             WORD_MAX - in[1 - i].max, WORD_MAX - in[1 - i].min, WORD_MAX);
    return opaque(algebra, op, in[0], in[1], 0,
                  op == IR_AND ? in[0].bits & in[1].bits : in[0].bits | in[1].bits);
}

// Masked words of which one is zero in each arm add up as they would be joined.
static Word sum_of_choices(Algebra *algebra, const Word *in) {
    const Atom *a = form_as_atom(in[0].form);
    const Atom *b = form_as_atom(in[1].form);
    if (!a || !b || a->kind != ATOM_SELECT || b->kind != ATOM_SELECT ||
        a->argument != b->argument || !is_number(&in[2], 0))
        return NO_WORD;
    for (int value = 0; value < 2; value++)
        if (is_number(&a->operand[value], 0) && is_number(&b->operand[!value], 0))
            return choice(algebra, a->argument, (value ? a : b)->operand[0],
                          (value ? b : a)->operand[1]);
    return NO_WORD;
}

static Word select(Algebra *algebra, const Word *in) {
    Word one = word_constant(algebra, 1);
    Word parity = word_apply(algebra, IR_AND, (Word[3]){in[0], one, one}, 0).low;
    if (!parity.selector)
        return parity.min ? in[1] : in[2];
    return choice(algebra, parity.selector, in[2 - parity.when[0]], in[2 - parity.when[1]]);
}

static bool is_logical(IrOp op) {
    return ir_is_bitwise(op) || op == IR_SELECT;
}

// An operation on constants and on words that follow one selector is computed for both its values.
static bool apply_by_cases(Algebra *algebra, IrOp op, const Word *in, uint64_t imm,
                           WordPair *result) {
    Form *selector = NULL;
    uint64_t numbers[2][3] = {{0}};
    for (int i = 0; i < ir_ops[op].operands; i++) {
        if (!is_constant(&in[i]) && (!in[i].selector || (selector && selector != in[i].selector)))
            return false;
        if (in[i].selector)
            selector = in[i].selector;
        for (int value = 0; value < 2; value++)
            numbers[value][i] = in[i].selector ? in[i].when[value] : in[i].min;
    }
    uint64_t out[2][2];
    for (int value = 0; value < 2; value++)
        ir_compute(op, numbers[value], imm, out[value]);
    for (int i = 0; i < ir_ops[op].results; i++) {
        Word *word = i ? &result->high : &result->low;
        Word zero = word_constant(algebra, out[0][i]);
        Word one = word_constant(algebra, out[1][i]);
        *word = selector ? linear_choice(algebra, selector, zero.min, one.min) : zero;
    }
    return true;
}

WordPair word_apply(Algebra *algebra, IrOp op, const Word operands[3], uint64_t imm) {
    Word in[3] = {operands[0], operands[1], operands[2]};
    for (int i = 0; i < ir_ops[op].operands; i++)
        if (is_logical(op) || op == IR_SAR)
            in[i] = word_refined(algebra, in[i]);
    WordPair result = {NO_WORD, NO_WORD};
    if (apply_by_cases(algebra, op, in, imm, &result))
        return result;
    switch (op) {
    case IR_ADD:
        result.low = sum_of_choices(algebra, in);
        return result.low.form ? (WordPair){result.low, in[2]} : add(algebra, in);
    case IR_SUB:
        return subtract(algebra, in);
    case IR_MUL:
        return multiply(algebra, &in[0], &in[1]);
    case IR_SHL:
        result.low = shifted_left(algebra, &in[0], imm).low;
        break;
    case IR_SHR:
        result.low = shifted_left(algebra, &in[0], WORD_BITS - imm).high;
        break;
    case IR_SAR:
        result.low = shift_right_signed(algebra, &in[0], imm);
        break;
    case IR_SHRD: {
        Word below = shifted_left(algebra, &in[0], WORD_BITS - imm).high;
        Word above = shifted_left(algebra, &in[1], WORD_BITS - imm).low;
        result.low = exact_sum(algebra, &below, &above);
        break;
    }
    case IR_SELECT:
        result.low = select(algebra, in);
        break;
    default:
        result.low = bitwise(algebra, op, in);
    }
    return result;
}
