// SPDX-License-Identifier: GPL-3.0-or-later
// The IR's operations on words whose exact values are forms.
#ifndef DUALCARRY_ALGEBRA_WORD_H
#define DUALCARRY_ALGEBRA_WORD_H

#include "algebra/form.h"

typedef struct {
    Word low, high;
} WordPair;

Word word_constant(Algebra *algebra, uint64_t number);

// The word of an atom that is known to lie in [min, max].
Word word_of_atom(Algebra *algebra, Atom pattern, uint64_t min, uint64_t max);

// The same word with the best bounds that can be found.
Word word_refined(Algebra *algebra, Word word);

// Any pure operation but IR_SECOND.
WordPair word_apply(Algebra *algebra, IrOp op, const Word operands[3], uint64_t imm);

#endif
