// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/form.h"

#include <stdlib.h>

// Bounds the time and memory of one normalisation.
enum {
    LEAST_BUDGET = 12 * 1000 * 1000,
    BUDGET_A_VALUE = 100,
    TURNOVER_A_TERM = 64
};

Algebra *algebra_new(Workspace *ws, int values) {
    Algebra *algebra = NEW(ws, Algebra);
    algebra->ws = ws;
    algebra->budget = (long)max_int(values, LEAST_BUDGET / BUDGET_A_VALUE) * BUDGET_A_VALUE;
    algebra->base = integer_new(ws);
    mpz_setbit(algebra->base, WORD_BITS);
    algebra->pending_constant = integer_new(ws);
    for (int i = 0; i < FORM_SCRATCH_INTEGERS; i++)
        algebra->scratch[i] = integer_new(ws);
    return algebra;
}

void algebra_spend(Algebra *algebra, int terms) {
    algebra->work += terms;
    workspace_add_turnover(algebra->ws, TURNOVER_A_TERM * (size_t)terms);
    if (algebra->work > algebra->budget)
        refuse(algebra->ws, "its algebra exceeds the budget of %ld terms", algebra->budget);
}

mpz_ptr sparse_at(Algebra *algebra, SparseVector *vector, int id) {
    while (vector->by_id.count <= id) {
        VEC_PUSH(algebra->ws, vector->by_id, integer_new(algebra->ws));
        VEC_PUSH(algebra->ws, vector->is_touched, false);
    }
    if (!vector->is_touched.at[id]) {
        vector->is_touched.at[id] = true;
        VEC_PUSH(algebra->ws, vector->touched, id);
    }
    return vector->by_id.at[id];
}

void sparse_clear(SparseVector *vector) {
    VEC_EACH (id, vector->touched) {
        mpz_set_ui(vector->by_id.at[*id], 0);
        vector->is_touched.at[*id] = false;
    }
    vector->touched.count = 0;
}

static mpz_ptr pending_at(Algebra *algebra, const Term *term) {
    return sparse_at(algebra, &algebra->pending, term->atom->id);
}

void form_accumulate(Algebra *algebra, const Form *form, mpz_srcptr factor) {
    mpz_addmul(algebra->pending_constant, form->constant, factor);
    for (int i = 0; i < form->count; i++)
        mpz_addmul(pending_at(algebra, &form->terms[i]), form->terms[i].coefficient, factor);
}

void form_accumulate_small(Algebra *algebra, const Form *form, long factor) {
    mp_limb_t size = (mp_limb_t)labs(factor);
    mpz_t big;
    form_accumulate(algebra, form, mpz_roinit_n(big, &size, factor < 0 ? -1 : 1));
}

// In a key an integer is its signed length and its limbs; the form's own integers point there.
static void encode(Algebra *algebra, mpz_srcptr integer) {
    mp_size_t size = (mp_size_t)mpz_size(integer);
    VEC_PUSH(algebra->ws, algebra->key, (uint64_t)(mpz_sgn(integer) * size));
    for (mp_size_t i = 0; i < size; i++)
        VEC_PUSH(algebra->ws, algebra->key, mpz_getlimbn(integer, i));
}

static const uint64_t *decode(const uint64_t *key, mpz_ptr integer) {
    mpz_roinit_n(integer, key + 1, (mp_size_t)*key);
    return key + 1 + mpz_size(integer);
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static Form *new_form(Algebra *algebra, const uint64_t *key, int count) {
    Form *form = NEW(algebra->ws, Form);
    form->id = VEC_PUSH(algebra->ws, algebra->forms, form);
    form->count = count;
    form->terms = NEW_ARRAY(algebra->ws, Term, count);
    form->first_word = form->witness = NO_VALUE;
    key = decode(key, form->constant);
    for (int i = 0; i < count; i++) {
        form->terms[i].atom = algebra->atoms.at[*key];
        key = decode(key + 1, form->terms[i].coefficient);
    }
    return form;
}

Form *form_finish(Algebra *algebra) {
    SparseVector *pending = &algebra->pending;
    if (pending->touched.count > 1)
        qsort(pending->touched.at, (size_t)pending->touched.count, sizeof(int), compare_ints);
    algebra->key.count = 0;
    encode(algebra, algebra->pending_constant);
    int count = 0;
    VEC_EACH (id, pending->touched)
        if (mpz_sgn(pending->by_id.at[*id])) {
            VEC_PUSH(algebra->ws, algebra->key, (uint64_t)*id);
            encode(algebra, pending->by_id.at[*id]);
            count++;
        }
    sparse_clear(pending);
    mpz_set_ui(algebra->pending_constant, 0);
    algebra_spend(algebra, count + 1);

    Entry *entry =
        table_entry(algebra->ws, &algebra->form_ids, algebra->key.at, algebra->key.count);
    if (entry->value < 0)
        entry->value = new_form(algebra, entry->key, count)->id;
    return algebra->forms.at[entry->value];
}

Form *form_constant(Algebra *algebra, uint64_t number) {
    mpz_set_ui(algebra->pending_constant, number);
    return form_finish(algebra);
}

Form *form_plus(Algebra *algebra, const Form *a, long factor, const Form *b) {
    form_accumulate_small(algebra, a, 1);
    form_accumulate_small(algebra, b, factor);
    return form_finish(algebra);
}

Form *form_negated(Algebra *algebra, const Form *form) {
    form_accumulate_small(algebra, form, -1);
    return form_finish(algebra);
}

Form *form_times(Algebra *algebra, const Form *form, uint64_t factor) {
    mpz_t big;
    form_accumulate(algebra, form, mpz_roinit_n(big, &factor, 1));
    return form_finish(algebra);
}

const Term *form_term(const Form *form, const Atom *atom) {
    for (int i = 0; i < form->count; i++)
        if (form->terms[i].atom == atom)
            return &form->terms[i];
    return NULL;
}

bool form_has_only_words(const Form *form) {
    for (int i = 0; i < form->count; i++)
        if (form->terms[i].atom->kind == ATOM_FLOOR || form->terms[i].atom->kind == ATOM_PRODUCT)
            return false;
    return true;
}

Atom *form_as_atom(const Form *form) {
    bool alone = form->count == 1 && mpz_sgn(form->constant) == 0 &&
                 mpz_cmp_ui(form->terms[0].coefficient, 1) == 0;
    return alone ? form->terms[0].atom : NULL;
}

static uint64_t word_identity(Algebra *algebra, const Word *word) {
    return word->form ? (uint64_t)form_residue(algebra, word->form)->id : UINT64_MAX;
}

Atom *atom_find(Algebra *algebra, Atom pattern, bool *is_new) {
    uint64_t first = word_identity(algebra, &pattern.operand[0]);
    uint64_t second = word_identity(algebra, &pattern.operand[1]);
    bool swap = pattern.kind != ATOM_SELECT && second < first; // the other operations commute
    uint64_t key[] = {pattern.kind,
                      pattern.op,
                      pattern.imm,
                      (uint64_t)pattern.value,
                      pattern.argument ? (uint64_t)pattern.argument->id : UINT64_MAX,
                      swap ? second : first,
                      swap ? first : second};
    Entry *entry = table_entry(algebra->ws, &algebra->atom_ids, key, sizeof key / sizeof *key);
    *is_new = entry->value < 0;
    if (!*is_new)
        return algebra->atoms.at[entry->value];

    Atom *atom = NEW(algebra->ws, Atom);
    *atom = pattern;
    entry->value = atom->id = VEC_PUSH(algebra->ws, algebra->atoms, atom);
    mpz_set_ui(sparse_at(algebra, &algebra->pending, atom->id), 1);
    atom->form = form_finish(algebra);
    return atom;
}

Form *form_residue(Algebra *algebra, Form *form) {
    if (form->residue)
        return form->residue;
    mpz_set_ui(algebra->pending_constant, integer_low_word(form->constant));
    for (int i = 0; i < form->count; i++)
        mpz_set_si(pending_at(algebra, &form->terms[i]),
                   word_as_signed(integer_low_word(form->terms[i].coefficient)));
    form->residue = form_finish(algebra);
    form->residue->residue = form->residue;
    return form->residue;
}

static Form *finish_divided(Algebra *algebra, mpz_srcptr divisor) {
    VEC_EACH (id, algebra->pending.touched)
        mpz_divexact(algebra->pending.by_id.at[*id], algebra->pending.by_id.at[*id], divisor);
    mpz_divexact(algebra->pending_constant, algebra->pending_constant, divisor);
    return form_finish(algebra);
}

Form *form_quotient(Algebra *algebra, Form *form) {
    const Form *residue = form_residue(algebra, form);
    form_accumulate_small(algebra, form, 1);
    form_accumulate_small(algebra, residue, -1);
    return finish_divided(algebra, algebra->base);
}

Form *form_primitive(Algebra *algebra, Form *form) {
    if (form->primitive)
        return form->primitive;
    mpz_t scale;
    mpz_init_set_ui(scale, form->count == 0);
    for (int i = 0; i < form->count && mpz_cmp_ui(scale, 1) != 0; i++)
        mpz_gcd(scale, scale, form->terms[i].coefficient);
    if (form->count && mpz_sgn(form->terms[0].coefficient) < 0)
        mpz_neg(scale, scale);
    form->scale = integer_copy(algebra->ws, scale);
    mpz_clear(scale);

    if (mpz_cmp_ui(form->scale, 1) == 0 && mpz_sgn(form->constant) == 0)
        return form->primitive = form;
    form_accumulate_small(algebra, form, 1);
    mpz_set_ui(algebra->pending_constant, 0);
    return form->primitive = finish_divided(algebra, form->scale);
}
