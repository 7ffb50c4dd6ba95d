// SPDX-License-Identifier: GPL-3.0-or-later
// Intervals alone cannot show that a*b + c + d fits two words, because the floors in a carry are
// correlated. So tightening replaces each floor(L / B) by (L - r) / B with r in [0, B), lets the
// arguments cancel, and takes intervals again, one level of floors after another.
#include "algebra/bounds.h"

enum {
    RESULT_MIN,
    RESULT_MAX,
    SUM_MIN,
    SUM_MAX,
    EXPANDED_CONSTANT
};

static Range scratch_range(Algebra *algebra, int first) {
    return (Range){algebra->scratch[first], algebra->scratch[first + 1]};
}

static void start_range(Range range, mpz_srcptr constant) {
    mpz_set(range.min, constant);
    mpz_set(range.max, constant);
}

static void add_multiple(Range range, mpz_srcptr factor, const Form *primitive) {
    bool negative = mpz_sgn(factor) < 0;
    mpz_addmul(range.min, factor, negative ? primitive->max : primitive->min);
    mpz_addmul(range.max, factor, negative ? primitive->min : primitive->max);
}

static void intersect(Algebra *algebra, Form *primitive, mpz_srcptr min, mpz_srcptr max) {
    if (!primitive->min || mpz_cmp(min, primitive->min) > 0)
        primitive->min = integer_copy(algebra->ws, min);
    if (!primitive->max || mpz_cmp(max, primitive->max) < 0)
        primitive->max = integer_copy(algebra->ws, max);
    if (mpz_cmp(primitive->min, primitive->max) > 0)
        refuse(algebra->ws, "internal error: a range became empty");
}

void atom_set_range(Algebra *algebra, Atom *atom, mpz_srcptr min, mpz_srcptr max) {
    intersect(algebra, atom->form, min, max);
}

static Form *ranged_primitive(Algebra *algebra, Form *form) {
    Form *primitive = form_primitive(algebra, form);
    if (!primitive->min) {
        Range sum = scratch_range(algebra, SUM_MIN);
        start_range(sum, primitive->constant);
        for (int i = 0; i < primitive->count; i++)
            add_multiple(sum, primitive->terms[i].coefficient, primitive->terms[i].atom->form);
        intersect(algebra, primitive, sum.min, sum.max);
    }
    return primitive;
}

Range form_range(Algebra *algebra, Form *form) {
    const Form *primitive = ranged_primitive(algebra, form);
    Range range = scratch_range(algebra, RESULT_MIN);
    start_range(range, form->constant);
    add_multiple(range, form->scale, primitive);
    return range;
}

static void set_wide(mpz_ptr integer, Wide number) {
    mpz_set_ui(integer, (uint64_t)(number >> WORD_BITS));
    mpz_mul_2exp(integer, integer, WORD_BITS);
    mpz_add_ui(integer, integer, (uint64_t)number & WORD_MAX);
}

void form_narrow(Algebra *algebra, Form *form, Wide min, Wide max) {
    Form *primitive = ranged_primitive(algebra, form);
    Range range = scratch_range(algebra, SUM_MIN);
    set_wide(range.min, min);
    set_wide(range.max, max);
    mpz_sub(range.min, range.min, form->constant);
    mpz_sub(range.max, range.max, form->constant);
    if (mpz_sgn(form->scale) < 0)
        mpz_swap(range.min, range.max);
    mpz_cdiv_q(range.min, range.min, form->scale);
    mpz_fdiv_q(range.max, range.max, form->scale);
    intersect(algebra, primitive, range.min, range.max);
}

static bool has_few_values(Algebra *algebra, const Form *primitive) {
    mpz_ptr width = algebra->scratch[SUM_MIN];
    mpz_sub(width, primitive->max, primitive->min);
    return mpz_cmp_ui(width, 1) <= 0;
}

// Looking inside floors pays only if the other terms leave the form about a word wide.
static bool is_mostly_floors(Algebra *algebra, const Form *primitive) {
    Range others = scratch_range(algebra, SUM_MIN);
    bool has_floor = false;
    start_range(others, primitive->constant);
    for (int i = 0; i < primitive->count; i++) {
        const Term *term = &primitive->terms[i];
        if (term->atom->kind == ATOM_FLOOR)
            has_floor = true;
        else
            add_multiple(others, term->coefficient, term->atom->form);
    }
    mpz_sub(others.max, others.max, others.min);
    return has_floor && mpz_sizeinbase(others.max, 2) <= WORD_BITS;
}

static void expand_by(Algebra *algebra, const Form *form, mpz_srcptr factor) {
    mpz_addmul(algebra->scratch[EXPANDED_CONSTANT], form->constant, factor);
    for (int i = 0; i < form->count; i++)
        mpz_addmul(sparse_at(algebra, &algebra->expansion, form->terms[i].atom->id),
                   form->terms[i].coefficient, factor);
}

static void scale_by_base(SparseVector *vector) {
    VEC_EACH (id, vector->touched)
        mpz_mul_2exp(vector->by_id.at[*id], vector->by_id.at[*id], WORD_BITS);
}

// Multiplies the expansion by B and opens each of its floors. Returns false if it has none.
static bool expand_floors(Algebra *algebra) {
    SparseVector *floors = &algebra->next_floors;
    sparse_clear(floors);
    VEC_EACH (id, algebra->expansion.touched)
        if (algebra->atoms.at[*id]->kind == ATOM_FLOOR && mpz_sgn(algebra->expansion.by_id.at[*id]))
            mpz_swap(sparse_at(algebra, floors, *id), algebra->expansion.by_id.at[*id]);
    if (!floors->touched.count)
        return false;
    algebra_spend(algebra, algebra->expansion.touched.count / 8);
    scale_by_base(&algebra->expansion);
    scale_by_base(&algebra->slack);
    mpz_ptr constant = algebra->scratch[EXPANDED_CONSTANT];
    mpz_mul_2exp(constant, constant, WORD_BITS);
    VEC_EACH (id, floors->touched) {
        const Form *argument = algebra->atoms.at[*id]->argument;
        expand_by(algebra, argument, floors->by_id.at[*id]);
        // A remainder that has a name can cancel against other uses of the name.
        mpz_ptr remainder = argument->cut
                                ? sparse_at(algebra, &algebra->expansion, argument->cut->id)
                                : sparse_at(algebra, &algebra->slack, *id);
        mpz_sub(remainder, remainder, floors->by_id.at[*id]);
    }
    return true;
}

// Times B to the power of the levels that are open.
static Range expansion_range(Algebra *algebra) {
    Range range = scratch_range(algebra, SUM_MIN);
    start_range(range, algebra->scratch[EXPANDED_CONSTANT]);
    VEC_EACH (id, algebra->expansion.touched)
        add_multiple(range, algebra->expansion.by_id.at[*id], algebra->atoms.at[*id]->form);
    VEC_EACH (id, algebra->slack.touched) {
        mpz_srcptr factor = algebra->slack.by_id.at[*id];
        mpz_addmul_ui(mpz_sgn(factor) < 0 ? range.min : range.max, factor, WORD_MAX);
    }
    return range;
}

static void round_inward(Range range, int level) {
    mpz_cdiv_q_2exp(range.min, range.min, column_bits(level));
    mpz_fdiv_q_2exp(range.max, range.max, column_bits(level));
}

// Returns whether the floors that are still closed are large enough to move a bound. Stopping too
// soon only leaves the range wider, and going on to the lowest column takes cubic time.
static bool narrow_to_expansion(Algebra *algebra, Form *primitive, int level) {
    size_t bits = 0;
    VEC_EACH (id, algebra->expansion.touched) {
        const Atom *atom = algebra->atoms.at[*id];
        mpz_srcptr factor = algebra->expansion.by_id.at[*id];
        if (atom->kind != ATOM_FLOOR || !mpz_sgn(factor))
            continue;
        // A floor of a narrow range may yet hide terms of two words that cancel.
        size_t size = mpz_sizeinbase(factor, 2) + 2 * (size_t)WORD_BITS;
        bits = size > bits ? size : bits;
    }
    Range scaled = expansion_range(algebra);
    Range hoped = scratch_range(algebra, RESULT_MIN);
    mpz_ui_pow_ui(hoped.max, 2, bits);
    mpz_add(hoped.min, scaled.min, hoped.max);
    mpz_sub(hoped.max, scaled.max, hoped.max);
    round_inward(hoped, level);
    round_inward(scaled, level);
    intersect(algebra, primitive, scaled.min, scaled.max);
    return mpz_cmp(hoped.min, primitive->min) > 0 || mpz_cmp(hoped.max, primitive->max) < 0;
}

void form_tighten(Algebra *algebra, Form *form) {
    Form *primitive = ranged_primitive(algebra, form);
    if (primitive->tightened || !is_mostly_floors(algebra, primitive))
        return;
    primitive->tightened = true;
    sparse_clear(&algebra->expansion);
    sparse_clear(&algebra->slack);
    mpz_set_ui(algebra->scratch[EXPANDED_CONSTANT], 0);
    mpz_set_ui(algebra->scratch[SUM_MIN], 1);
    expand_by(algebra, primitive, algebra->scratch[SUM_MIN]);
    // Floors hold only older atoms, so they run out.
    for (int level = 1; mpz_cmp(primitive->min, primitive->max) && expand_floors(algebra);
         level++)
        if (!narrow_to_expansion(algebra, primitive, level))
            break;
}

Form *form_selector(Algebra *algebra, Form *form, mpz_ptr zero, mpz_ptr one) {
    Form *primitive = ranged_primitive(algebra, form);
    if (!has_few_values(algebra, primitive) || mpz_cmp(primitive->min, primitive->max) == 0)
        return NULL;
    mpz_set(zero, form->constant);
    mpz_addmul(zero, form->scale, primitive->min);
    mpz_add(one, zero, form->scale);
    form_accumulate_small(algebra, primitive, 1);
    mpz_neg(algebra->pending_constant, primitive->min);
    return form_finish(algebra);
}
