// SPDX-License-Identifier: GPL-3.0-or-later
// Multiples of B move out of a floor, so only residues stand inside one. That alone makes carries
// telescope: the two carries of (a + b) + c add up to floor((a + b + c) / B), in whatever order
// the addends came. A whole column therefore ends in one floor, which holds the column below.
#include "algebra/floor.h"

#include "algebra/bounds.h"

static Form *floor_at_once(Algebra *algebra, Form *form);

static IntegerRange floor_range(Algebra *algebra, Form *residue) {
    IntegerRange range = form_range(algebra, residue);
    mpz_fdiv_q_2exp(range.min, range.min, WORD_BITS);
    mpz_fdiv_q_2exp(range.max, range.max, WORD_BITS);
    return range;
}

// A floor whose bounds meet is a constant. This is what justifies a dropped carry.
static Form *floor_by_bounds(Algebra *algebra, Form *residue) {
    IntegerRange range = floor_range(algebra, residue);
    if (mpz_cmp(range.min, range.max) != 0) {
        form_tighten(algebra, residue);
        range = floor_range(algebra, residue);
    }
    if (mpz_cmp(range.min, range.max) != 0)
        return NULL;
    mpz_set(algebra->pending_constant, range.min);
    return form_finish(algebra);
}

Form *form_chosen(Algebra *algebra, const Form *selector, mpz_srcptr zero, mpz_ptr one) {
    mpz_sub(one, one, zero);
    mpz_set(algebra->pending_constant, zero);
    form_accumulate(algebra, selector, one);
    return form_finish(algebra);
}

// Any function of a two-valued form is linear in its selector.
static Form *floor_of_two_values(Algebra *algebra, Form *residue) {
    mpz_ptr zero = algebra->scratch[0];
    mpz_ptr one = algebra->scratch[1];
    const Form *selector = form_selector(algebra, residue, zero, one);
    if (!selector)
        return NULL;
    mpz_fdiv_q_2exp(zero, zero, WORD_BITS);
    mpz_fdiv_q_2exp(one, one, WORD_BITS);
    return form_chosen(algebra, selector, zero, one);
}

// A signed word and its double have one sign: floor(2L / B) = floor(L / B) for L in [-B/2, B/2).
static Form *floor_of_sign(Algebra *algebra, Form *residue) {
    uint64_t constant = integer_low_word(residue->constant);
    form_primitive(algebra, residue);
    if (constant % 2 || mpz_cmpabs_ui(residue->scale, 2) != 0)
        return NULL;
    bool wraps = word_as_signed(constant) < 0;
    mpz_set_si(algebra->pending_constant, word_as_signed(constant) / 2);
    form_accumulate_small(algebra, residue->primitive, mpz_sgn(residue->scale));
    Form *half = form_finish(algebra);
    IntegerRange range = form_range(algebra, half);
    if (mpz_sizeinbase(range.min, 2) > TOP_BIT || mpz_sizeinbase(range.max, 2) > TOP_BIT)
        return NULL;
    return form_plus(algebra, floor_at_once(algebra, half), 1, form_constant(algebra, wraps));
}

// Whether each coefficient of `part` lies between zero and sign times that of `whole`, and not all
// of them at the far end.
static bool is_proper_part(const Form *part, int sign, const Form *whole) {
    bool is_less = part->count < whole->count;
    for (int i = 0; i < part->count; i++) {
        const Term *term = form_term(whole, part->terms[i].atom);
        mpz_srcptr coefficient = part->terms[i].coefficient;
        if (!term || mpz_sgn(coefficient) != sign * mpz_sgn(term->coefficient) ||
            mpz_cmpabs(coefficient, term->coefficient) > 0)
            return false;
        is_less |= mpz_cmpabs(coefficient, term->coefficient) < 0;
    }
    return is_less;
}

// Whether its floor adds nothing new: it is that of a word before `own`, or has two values.
static bool is_settled(Algebra *algebra, Form *form, const Atom *own) {
    Form *residue = form_residue(algebra, form);
    bool is_earlier =
        residue->first_word != NO_VALUE && residue->first_word < own->argument->first_word;
    return (residue->floor && is_earlier) ||
           form_selector(algebra, residue, algebra->scratch[0], algebra->scratch[1]);
}

static bool is_unit_cut(const Term *term) {
    return term->atom->kind == ATOM_CUT && mpz_cmpabs_ui(term->coefficient, 1) == 0;
}

// GCC may have built the word `own` from the addends of another word, and not from that word.
static bool is_opened_with(const Term *term, const Atom *own) {
    return term->atom == own || (is_unit_cut(term) && !form_term(own->argument, term->atom));
}

// A word that is compared with some of its own addends gives up its name, so that they cancel:
// floor((R + (L mod B)) / B) = floor((R + L) / B) - floor(L / B), and likewise for R - (L mod B).
static Form *floor_without_word(Algebra *algebra, Form *residue, const Term *own) {
    int sign = mpz_sgn(own->coefficient);
    form_accumulate_small(algebra, residue, 1);
    for (const Term *term = residue->terms; term < residue->terms + residue->count; term++)
        if (is_opened_with(term, own->atom)) {
            form_accumulate(algebra, term->atom->argument, term->coefficient);
            form_accumulate_small(algebra, term->atom->form, -mpz_sgn(term->coefficient));
        }
    Form *opened = form_finish(algebra);
    // A column plus its negated word is a Montgomery step, and no comparison.
    if (sign > 0 && !opened->count)
        return NULL;
    if (!is_proper_part(opened, sign, own->atom->argument) &&
        !is_settled(algebra, opened, own->atom))
        return NULL;
    Form *floor = floor_at_once(algebra, opened);
    for (const Term *term = residue->terms; term < residue->terms + residue->count; term++)
        if (is_opened_with(term, own->atom))
            floor = form_plus(algebra, floor, -mpz_sgn(term->coefficient),
                              floor_at_once(algebra, term->atom->argument));
    return floor;
}

static Form *floor_without_own_word(Algebra *algebra, Form *residue) {
    Form *floor = NULL;
    for (int i = 0; i < residue->count && residue->count > 1 && !floor; i++) {
        const Term *term = &residue->terms[i];
        if (is_unit_cut(term) && term->atom->argument->count >= residue->count - 2)
            floor = floor_without_word(algebra, residue, term);
    }
    return floor;
}

static bool is_complement(const Form *residue) {
    for (int i = 0; i < residue->count; i++)
        if (mpz_sgn(residue->terms[i].coefficient) > 0)
            return false;
    return integer_low_word(residue->constant) == WORD_MAX;
}

// floor(L / B) = -floor((B - 1 - L) / B), so a - b and ~(~a + b) share whichever came first.
static Form *floor_by_negation(Algebra *algebra, Form *residue) {
    mpz_set_ui(algebra->pending_constant, WORD_MAX);
    form_accumulate_small(algebra, residue, -1);
    Form *negated = form_finish(algebra);
    // The negation of a complement has no negative term unless it is one itself: no recursion.
    bool prefer_negated = is_complement(residue) && form_residue(algebra, negated) == negated;
    if (!prefer_negated && !form_residue(algebra, negated)->floor)
        return NULL;
    return form_negated(algebra, floor_at_once(algebra, negated));
}

static Form *floor_atom(Algebra *algebra, Form *residue) {
    bool is_new;
    Atom *atom = atom_find(algebra, (Atom){.kind = ATOM_FLOOR, .argument = residue}, &is_new);
    IntegerRange range = floor_range(algebra, residue);
    atom_set_range(algebra, atom, range.min, range.max);
    return atom->form;
}

static Form *floor_at_once(Algebra *algebra, Form *form) {
    static Form *(*const rules[])(Algebra *, Form *) = {
        floor_by_bounds,        floor_of_two_values, floor_of_sign,
        floor_without_own_word, floor_by_negation,   floor_atom,
    };
    Form *residue = form_residue(algebra, form);
    for (int i = 0; !residue->floor; i++)
        residue->floor = rules[i](algebra, residue);
    if (form == residue)
        return residue->floor;
    return form_plus(algebra, form_quotient(algebra, form), 1, residue->floor);
}

// floor(form / 2^32).
static Form *half_floor(Algebra *algebra, Form *form) {
    const int half = WORD_BITS / 2;
    Form *floor = floor_at_once(algebra, form_times(algebra, form, UINT64_C(1) << half));
    IntegerRange range = form_range(algebra, form);
    mpz_fdiv_q_2exp(range.min, range.min, half);
    mpz_fdiv_q_2exp(range.max, range.max, half);
    if (mpz_fits_ulong_p(range.min) && mpz_fits_ulong_p(range.max))
        form_narrow(algebra, floor, mpz_get_ui(range.min), mpz_get_ui(range.max));
    return floor;
}

Form *form_floor(Algebra *algebra, Form *form) {
    return algebra->by_halves ? half_floor(algebra, half_floor(algebra, form))
                              : floor_at_once(algebra, form);
}

Form *form_wrapped(Algebra *algebra, Form *form) {
    Form *residue = form_residue(algebra, form);
    const Form *floor = form_floor(algebra, residue);
    mpz_neg(algebra->scratch[0], algebra->base);
    form_accumulate(algebra, floor, algebra->scratch[0]);
    form_accumulate_small(algebra, residue, 1);
    return form_finish(algebra);
}
