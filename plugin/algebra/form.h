// SPDX-License-Identifier: GPL-3.0-or-later
// Forms: exact integer values as linear combinations of atoms. B is 2^64 throughout.
//
// Forms and atoms are hashed, so two values are proved equal when their forms are one pointer.
// Every rule is an identity over the integers; the rules are sound but not complete.
#ifndef DUALCARRY_ALGEBRA_FORM_H
#define DUALCARRY_ALGEBRA_FORM_H

#include "ir/ir.h"
#include "support/integer.h"

typedef struct Form Form;

// What is known of a value in [0, B).
typedef struct {
    Form *form;
    uint64_t min, max;
    uint64_t bits;    // those that can be set
    Form *selector;   // a form in {0, 1} that determines the word, or NULL
    uint64_t when[2]; // the word for each value of the selector
} Word;

typedef enum {
    ATOM_LEAF,    // the input, symbol or load `value`
    ATOM_CUT,     // a name for the word `argument` mod B
    ATOM_PRODUCT, // operand[0] * operand[1], in full
    ATOM_FLOOR,   // floor(argument / B)
    ATOM_OPAQUE,  // `op` on the operands and `imm`
    ATOM_SELECT,  // operand[argument], where argument is a selector
} AtomKind;

typedef struct {
    int id;
    AtomKind kind;
    Form *form; // the atom alone
    Form *argument;
    Word operand[2];
    IrOp op;
    uint64_t imm;
    Value value;
} Atom;

typedef struct {
    Atom *atom;
    mpz_t coefficient; // read-only and never zero
} Term;

struct Form {
    int id;
    int count;
    Term *terms; // by atom id
    mpz_t constant;

    Form *residue;    // see form_residue
    Form *floor;      // of a residue: floor(form / B)
    Atom *cut;        // of a residue: the atom that names its word
    Value first_word; // of a residue: the first value that is congruent to it

    Form *primitive; // form = scale * primitive + constant
    mpz_srcptr scale;
    mpz_srcptr min, max; // of a primitive form
    bool tightened;

    Value witness; // of a selector: a value whose low bit follows it
};

// Integers by atom id, most of them zero.
typedef struct {
    VEC(mpz_ptr) by_id;
    VEC(bool) is_touched;
    IntVec touched;
} SparseVector;

enum {
    FORM_SCRATCH_INTEGERS = 6
};

typedef struct {
    Workspace *ws;
    VEC(Atom *) atoms;
    VEC(Form *) forms;
    Table atom_ids, form_ids;
    long work, budget; // in terms handled
    mpz_ptr base;
    bool by_halves; // floors are taken 32 bits at a time, so that half-word carries telescope too

    SparseVector pending; // the combination being built
    mpz_ptr pending_constant;
    VEC(uint64_t) key;

    SparseVector expansion, closed_floors, opened_floors; // these and the next for bounds.c
    IntVec levels; // by atom id: the power of B to which its coefficient has been scaled
    mpz_ptr scratch[FORM_SCRATCH_INTEGERS];
} Algebra;

// The budget grows with the number of values that are to be normalised.
Algebra *algebra_new(Workspace *ws, int values);
void algebra_spend(Algebra *algebra, int terms);

mpz_ptr sparse_at(Algebra *algebra, SparseVector *vector, int id);
void sparse_clear(SparseVector *vector);

// Adds to the pending combination, which form_finish() hashes and resets.
void form_accumulate(Algebra *algebra, const Form *form, mpz_srcptr factor);
void form_accumulate_small(Algebra *algebra, const Form *form, long factor);
Form *form_finish(Algebra *algebra);

Form *form_constant(Algebra *algebra, uint64_t number);
Form *form_plus(Algebra *algebra, const Form *a, long factor, const Form *b); // a + factor * b
Form *form_negated(Algebra *algebra, const Form *form);
Form *form_times(Algebra *algebra, const Form *form, uint64_t factor);

// NULL if the form lacks the atom.
const Term *form_term(const Form *form, const Atom *atom);

// Whether it has no floor and no product.
bool form_has_only_words(const Form *form);

// The atom if the form is exactly one, else NULL.
Atom *form_as_atom(const Form *form);

// The atom equal to `pattern`. A new one has no range yet, and the caller must give it one.
Atom *atom_find(Algebra *algebra, Atom pattern, bool *is_new);

// The congruent form mod B with coefficients in [-B/2, B/2) and a constant in [0, B).
// Two words are equal when their residues are.
Form *form_residue(Algebra *algebra, Form *form);

// (form - residue) / B.
Form *form_quotient(Algebra *algebra, Form *form);

// The coprime, constant-free form of which this one is a multiple plus a constant.
Form *form_primitive(Algebra *algebra, Form *form);

#endif
