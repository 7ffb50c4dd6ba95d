// SPDX-License-Identifier: GPL-3.0-or-later
// Ranges of forms. A range only ever narrows, and holds for all inputs.
#ifndef DUALCARRY_ALGEBRA_BOUNDS_H
#define DUALCARRY_ALGEBRA_BOUNDS_H

#include "algebra/form.h"

__extension__ typedef unsigned __int128 Wide;

// Valid until the next call into the algebra.
typedef struct {
    mpz_ptr min, max;
} IntegerRange;

IntegerRange form_range(Algebra *algebra, Form *form);

// Gives a new atom its range.
void atom_set_range(Algebra *algebra, Atom *atom, mpz_srcptr min, mpz_srcptr max);

// Records that the form lies in [min, max].
void form_narrow(Algebra *algebra, Form *form, Wide min, Wide max);

// Narrows the range of a form that is mostly carries by looking inside them.
void form_tighten(Algebra *algebra, Form *form);

// If the form takes two values at most, a form in {0, 1} that chooses between them; else NULL.
// `zero` and `one` receive the two values.
Form *form_selector(Algebra *algebra, Form *form, mpz_ptr zero, mpz_ptr one);

#endif
