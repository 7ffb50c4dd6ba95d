// SPDX-License-Identifier: GPL-3.0-or-later
// GMP integers that live as long as a workspace.
#ifndef DUALCARRY_SUPPORT_INTEGER_H
#define DUALCARRY_SUPPORT_INTEGER_H

#include "support/word-size.h"
#include "support/workspace.h"

#include <assert.h>
#include <gmp.h>

static_assert(GMP_NUMB_BITS == 64, "a GMP limb stands for a machine word");

// Zero at first.
mpz_ptr integer_new(Workspace *ws);

// A read-only copy.
mpz_srcptr integer_copy(Workspace *ws, mpz_srcptr value);

// The bit position of a column.
static inline mp_bitcnt_t column_bits(int column) {
    return (mp_bitcnt_t)column * WORD_BITS;
}

// The value modulo 2^64.
static inline uint64_t integer_low_word(mpz_srcptr value) {
    return (mpz_sgn(value) < 0 ? -mpz_getlimbn(value, 0) : mpz_getlimbn(value, 0)) & WORD_MAX;
}

#endif
