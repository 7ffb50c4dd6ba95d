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

// A word that is compared with some of its own addends gives up its name, so that they cancel:
// floor((R + (L mod B)) / B) = floor((R + L) / B) - floor(L / B), and likewise for R - (L mod B).
static Form *floor_without_own_word(Algebra *algebra, Form *residue) {
    for (int i = 0; i < residue->count && residue->count > 1; i++) {
        const Atom *atom = residue->terms[i].atom;
        if (atom->kind != ATOM_CUT || mpz_cmpabs_ui(residue->terms[i].coefficient, 1) != 0 ||
            atom->argument->count < residue->count - 1)
            continue;
        int sign = mpz_sgn(residue->terms[i].coefficient);
        const Form *rest = form_plus(algebra, residue, -sign, atom->form);
        Form *opened = form_plus(algebra, rest, sign, atom->argument);
        // A column plus its negated word is a Montgomery step, and no comparison.
        if (opened->count != atom->argument->count - rest->count || (sign > 0 && !opened->count))
            continue;
        const Form *floor = floor_at_once(algebra, opened);
        return form_plus(algebra, floor, -sign, floor_at_once(algebra, atom->argument));
    }
    return NULL;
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
        floor_by_bounds, floor_of_two_values, floor_without_own_word, floor_by_negation, floor_atom,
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
