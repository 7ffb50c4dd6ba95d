/* Every spelling of a product in C. For each name, name_product(r, a, b, n) multiplies n limbs by
 * n, and r may overlap the operands. */
#ifndef SPELLINGS_ALL_H
#define SPELLINGS_ALL_H

#include "assembly.h"
#include "bit-tricks.h"
#include "builtins.h"
#include "halves.h"
#include "portable.h"

#define EACH_SPELLING(X)       \
    EACH_PORTABLE_SPELLING(X)  \
    EACH_BIT_TRICK_SPELLING(X) \
    EACH_HALVES_SPELLING(X) EACH_BUILTIN_SPELLING(X) EACH_ASSEMBLY_SPELLING(X)

#endif
