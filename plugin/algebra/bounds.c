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
    EXPANDED_MIN,
    EXPANDED_MAX
};

static IntegerRange scratch_range(Algebra *algebra, int first) {
    return (IntegerRange){algebra->scratch[first], algebra->scratch[first + 1]};
}

static void start_range(IntegerRange range, mpz_srcptr constant) {
    mpz_set(range.min, constant);
    mpz_set(range.max, constant);
}

static void add_multiple(IntegerRange range, mpz_srcptr factor, const Form *primitive) {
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
        fail_internally(algebra->ws, "a range became empty");
}

void atom_set_range(Algebra *algebra, Atom *atom, mpz_srcptr min, mpz_srcptr max) {
    intersect(algebra, atom->form, min, max);
}

static Form *ranged_primitive(Algebra *algebra, Form *form) {
    Form *primitive = form_primitive(algebra, form);
    if (!primitive->min) {
        IntegerRange sum = scratch_range(algebra, SUM_MIN);
        start_range(sum, primitive->constant);
        for (int i = 0; i < primitive->count; i++)
            add_multiple(sum, primitive->terms[i].coefficient, primitive->terms[i].atom->form);
        intersect(algebra, primitive, sum.min, sum.max);
    }
    return primitive;
}

IntegerRange form_range(Algebra *algebra, Form *form) {
    const Form *primitive = ranged_primitive(algebra, form);
    IntegerRange range = scratch_range(algebra, RESULT_MIN);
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
    IntegerRange range = scratch_range(algebra, SUM_MIN);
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
    IntegerRange others = scratch_range(algebra, SUM_MIN);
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

// The form times B^level, with that many levels of floors opened. A level touches few of the terms,
// so each is scaled only when it changes, and the range is kept up to date term by term.
typedef struct {
    Algebra *algebra;
    int level;
    IntegerRange range; // of all but the floors that are still closed
} Expansion;

// Puts factor * [min, max] into the range, or with a negative sign takes it out again.
static void count_term(IntegerRange range, int sign, mpz_srcptr factor, mpz_srcptr min,
                       mpz_srcptr max) {
    void (*add)(mpz_ptr, mpz_srcptr, mpz_srcptr) = sign > 0 ? mpz_addmul : mpz_submul;
    add(range.min, factor, mpz_sgn(factor) < 0 ? max : min);
    add(range.max, factor, mpz_sgn(factor) < 0 ? min : max);
}

// Adds a * b to the coefficient of an atom, or of a floor's nameless remainder.
static void expand_term(Expansion *expansion, const Atom *atom, bool is_remainder, mpz_srcptr a,
                        mpz_srcptr b) {
    static const mp_limb_t word_max = WORD_MAX;
    Algebra *algebra = expansion->algebra;
    if (atom->kind == ATOM_FLOOR && !is_remainder) {
        mpz_addmul(sparse_at(algebra, &algebra->closed_floors, atom->id), a, b);
        return;
    }
    mpz_t word[2];
    mpz_srcptr min = is_remainder ? mpz_roinit_n(word[0], &word_max, 0) : atom->form->min;
    mpz_srcptr max = is_remainder ? mpz_roinit_n(word[1], &word_max, 1) : atom->form->max;
    mpz_ptr factor = sparse_at(algebra, &algebra->expansion, atom->id);
    vec_extend(algebra->ws, &algebra->levels, atom->id + 1, 0);
    int *level = &algebra->levels.at[atom->id];
    if (mpz_sgn(factor)) {
        mpz_mul_2exp(factor, factor, column_bits(expansion->level - *level));
        count_term(expansion->range, -1, factor, min, max);
    }
    *level = expansion->level;
    mpz_addmul(factor, a, b);
    count_term(expansion->range, 1, factor, min, max);
}

static void expand_by(Expansion *expansion, const Form *form, mpz_srcptr factor) {
    algebra_spend(expansion->algebra, form->count / 8);
    mpz_addmul(expansion->range.min, form->constant, factor);
    mpz_addmul(expansion->range.max, form->constant, factor);
    for (int i = 0; i < form->count; i++)
        expand_term(expansion, form->terms[i].atom, false, form->terms[i].coefficient, factor);
}

// Multiplies the expansion by B and opens each of its floors. Returns false if it has none.
static bool open_floors(Expansion *expansion) {
    Algebra *algebra = expansion->algebra;
    SparseVector floors = algebra->closed_floors;
    algebra->closed_floors = algebra->opened_floors;
    algebra->opened_floors = floors;
    sparse_clear(&algebra->closed_floors);
    expansion->level++;
    mpz_mul_2exp(expansion->range.min, expansion->range.min, WORD_BITS);
    mpz_mul_2exp(expansion->range.max, expansion->range.max, WORD_BITS);
    mpz_ptr minus_one = algebra->scratch[SUM_MIN];
    mpz_set_si(minus_one, -1);
    bool has_floor = false;
    VEC_EACH (id, floors.touched) {
        mpz_srcptr factor = floors.by_id.at[*id];
        if (!mpz_sgn(factor))
            continue;
        has_floor = true;
        const Atom *floor = algebra->atoms.at[*id];
        expand_by(expansion, floor->argument, factor);
        // A remainder that has a name can cancel against other uses of the name.
        const Atom *name = floor->argument->cut;
        expand_term(expansion, name ? name : floor, !name, minus_one, factor);
    }
    return has_floor;
}

static void round_inward(IntegerRange range, int level) {
    mpz_cdiv_q_2exp(range.min, range.min, column_bits(level));
    mpz_fdiv_q_2exp(range.max, range.max, column_bits(level));
}

// Returns whether the floors that are still closed are large enough to move a bound. Stopping too
// soon only leaves the range wider.
static bool narrow_to_expansion(const Expansion *expansion, Form *primitive) {
    Algebra *algebra = expansion->algebra;
    IntegerRange range = scratch_range(algebra, SUM_MIN);
    mpz_set(range.min, expansion->range.min);
    mpz_set(range.max, expansion->range.max);
    size_t bits = 0;
    VEC_EACH (id, algebra->closed_floors.touched) {
        mpz_srcptr factor = algebra->closed_floors.by_id.at[*id];
        add_multiple(range, factor, algebra->atoms.at[*id]->form);
        // A floor of a narrow range may yet hide terms of two words that cancel.
        size_t size = mpz_sizeinbase(factor, 2) + 2 * (size_t)WORD_BITS;
        bits = size > bits ? size : bits;
    }
    IntegerRange hoped = scratch_range(algebra, RESULT_MIN);
    mpz_ui_pow_ui(hoped.max, 2, bits);
    mpz_add(hoped.min, range.min, hoped.max);
    mpz_sub(hoped.max, range.max, hoped.max);
    round_inward(hoped, expansion->level);
    round_inward(range, expansion->level);
    intersect(algebra, primitive, range.min, range.max);
    return mpz_cmp(hoped.min, primitive->min) > 0 || mpz_cmp(hoped.max, primitive->max) < 0;
}

void form_tighten(Algebra *algebra, Form *form) {
    Form *primitive = ranged_primitive(algebra, form);
    if (primitive->tightened || !is_mostly_floors(algebra, primitive))
        return;
    primitive->tightened = true;
    sparse_clear(&algebra->expansion);
    sparse_clear(&algebra->closed_floors);
    Expansion expansion = {algebra, 0, scratch_range(algebra, EXPANDED_MIN)};
    mpz_set_ui(expansion.range.min, 0);
    mpz_set_ui(expansion.range.max, 0);
    mpz_set_ui(algebra->scratch[SUM_MIN], 1);
    expand_by(&expansion, primitive, algebra->scratch[SUM_MIN]);
    // Floors hold only older atoms, so they run out.
    bool goes_on = true;
    while (goes_on && mpz_cmp(primitive->min, primitive->max) && open_floors(&expansion))
        goes_on = narrow_to_expansion(&expansion, primitive);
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
