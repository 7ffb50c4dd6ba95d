// SPDX-License-Identifier: GPL-3.0-or-later
// floor(L / B) in normal form.
#ifndef DUALCARRY_ALGEBRA_FLOOR_H
#define DUALCARRY_ALGEBRA_FLOOR_H

#include "algebra/form.h"

Form *form_floor(Algebra *algebra, Form *form);

// form - B * floor(form / B): the form's low word.
Form *form_wrapped(Algebra *algebra, Form *form);

// zero + (one - zero) * selector. Changes `one`.
Form *form_chosen(Algebra *algebra, const Form *selector, mpz_srcptr zero, mpz_ptr one);

#endif
