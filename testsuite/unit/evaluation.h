// SPDX-License-Identifier: GPL-3.0-or-later
// Tries on numbers all that the normal form says of a region.
#ifndef UNIT_EVALUATION_H
#define UNIT_EVALUATION_H

#include "algebra/normal.h"
#include "cases.h"

typedef struct {
    Workspace *ws;
    Normal *normal;
    const uint64_t *numbers; // by value
    mpz_ptr *atoms;          // by id
    mpz_ptr total;
} Evaluation;

// The result holds until the next call.
static inline mpz_ptr form_number(const Evaluation *evaluation, const Form *form) {
    mpz_set(evaluation->total, form->constant);
    for (int i = 0; i < form->count; i++)
        mpz_addmul(evaluation->total, form->terms[i].coefficient,
                   evaluation->atoms[form->terms[i].atom->id]);
    return evaluation->total;
}

static inline uint64_t form_word(const Evaluation *evaluation, const Form *form, uint64_t max) {
    mpz_srcptr number = form_number(evaluation, form);
    if (mpz_sgn(number) < 0 || mpz_cmp_ui(number, max) > 0)
        refuse(evaluation->ws, "form %d is no word or no selector", form->id);
    return mpz_get_ui(number);
}

static inline void evaluate_atom(const Evaluation *evaluation, const Atom *atom) {
    mpz_ptr number = evaluation->atoms[atom->id];
    uint64_t in[3] = {0};
    uint64_t out[2];
    for (int i = 0; i < 2; i++)
        if (atom->operand[i].form)
            in[i] = form_word(evaluation, atom->operand[i].form, WORD_MAX);
    switch (atom->kind) {
    case ATOM_LEAF:
        mpz_set_ui(number, evaluation->numbers[atom->value]);
        break;
    case ATOM_CUT:
        mpz_fdiv_r_2exp(number, form_number(evaluation, atom->argument), WORD_BITS);
        break;
    case ATOM_PRODUCT:
        mpz_set_ui(number, in[0]);
        mpz_mul_ui(number, number, in[1]);
        break;
    case ATOM_FLOOR:
        mpz_fdiv_q_2exp(number, form_number(evaluation, atom->argument), WORD_BITS);
        break;
    case ATOM_OPAQUE:
        ir_compute(atom->op, in, atom->imm, out);
        mpz_set_ui(number, out[0]);
        break;
    case ATOM_SELECT:
        mpz_set_ui(number, in[form_word(evaluation, atom->argument, 1)]);
    }
}

static inline void check_value(const Evaluation *evaluation, Value value) {
    const Word word = *normal_word(evaluation->normal, value);
    uint64_t number = evaluation->numbers[value];
    if (form_word(evaluation, word.form, WORD_MAX) != number)
        refuse(evaluation->ws, "v%d is not its form", value);
    if (number < word.min || number > word.max || (number & ~word.bits))
        refuse(evaluation->ws, "v%d is outside its bounds", value);
    if (word.selector && word.when[form_word(evaluation, word.selector, 1)] != number)
        refuse(evaluation->ws, "v%d does not follow its selector", value);
    Value first = normal_residue(evaluation->normal, value)->first_word;
    if (first != NO_VALUE && evaluation->numbers[first] != number)
        refuse(evaluation->ws, "v%d and v%d differ, but share a residue", first, value);
}

static inline void check_range(const Evaluation *evaluation, const Form *form) {
    mpz_srcptr number = form_number(evaluation, form);
    if (mpz_cmp(number, form->min) < 0 || mpz_cmp(number, form->max) > 0)
        refuse(evaluation->ws, "form %d is outside its range", form->id);
}

// With random cuts.
static inline Evaluation start_evaluation(Workspace *ws, const Region *region) {
    bool *is_cut = NEW_ARRAY(ws, bool, region->nodes.count);
    int rarity = 1 << random_below(7);
    for (Value value = 0; value < region->nodes.count; value++)
        is_cut[value] = one_in(rarity);
    Normal *normal = normal_new(ws, region, (Cuts){is_cut, region->nodes.count});
    normal_word(normal, region->nodes.count - 1);
    Evaluation evaluation = {ws, normal, .total = integer_new(ws),
                             .atoms = NEW_ARRAY(ws, mpz_ptr, normal->algebra->atoms.count)};
    for (int id = 0; id < normal->algebra->atoms.count; id++)
        evaluation.atoms[id] = integer_new(ws);
    return evaluation;
}

static inline void check_numbers(Evaluation *evaluation, const uint64_t *numbers) {
    const Region *region = evaluation->normal->region;
    const Algebra *algebra = evaluation->normal->algebra;
    evaluation->numbers = numbers;
    VEC_EACH (atom, algebra->atoms)
        evaluate_atom(evaluation, *atom);
    for (Value value = 0; value < region->nodes.count; value++)
        if (ir_node(region, value)->op != IR_STORE)
            check_value(evaluation, value);
    VEC_EACH (form, algebra->forms)
        if ((*form)->min)
            check_range(evaluation, *form);
}

#endif
