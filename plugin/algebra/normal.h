// SPDX-License-Identifier: GPL-3.0-or-later
// The normal form of every value in a region.
//
// A cut gives a word a name, an atom of its own, and every later word that is congruent to it gets
// the same name. Cuts keep one sum from spreading into the next. Any choice of cuts is sound.
#ifndef DUALCARRY_ALGEBRA_NORMAL_H
#define DUALCARRY_ALGEBRA_NORMAL_H

#include "algebra/form.h"

typedef struct {
    const bool *is_cut; // by value
    int count;
} Cuts;

typedef struct {
    Algebra *algebra;
    const Region *region;
    Cuts cuts;
    VEC(Word) words; // by value; it grows with the region
} Normal;

Normal *normal_new(Workspace *ws, const Region *region, Cuts cuts);

// Normalises the region up to this value. The pointer holds until the next call.
const Word *normal_word(Normal *normal, Value value);

// Equal for two values only if they are equal for all inputs.
Form *normal_residue(Normal *normal, Value value);

// Whether the residue is one atom that is itself a word, and so needs no other name.
bool residue_is_named(const Form *residue);

#endif
