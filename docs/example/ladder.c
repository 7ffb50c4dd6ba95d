/* The point formulas: five products, four squares and eight additions or subtractions. */
#include "ladder.h"

#include <dualcarry.h>

static inline void swap_into(fe first, fe second, const fe a, const fe b, uint64_t mask) {
    for (int i = 0; i < LIMBS; i++) {
        uint64_t change = (a[i] ^ b[i]) & mask;
        first[i] = a[i] ^ change;
        second[i] = b[i] ^ change;
    }
}

DUALCARRY void ladder_step(struct ladder *state, uint64_t swap) {
    fe x2, z2, x3, z3;
    swap_into(x2, x3, state->x2, state->x3, -(swap & 1));
    swap_into(z2, z3, state->z2, state->z3, -(swap & 1));

    fe a, b, c, d, da, cb, aa, bb, e, t;
    fe_add(a, x2, z2);
    fe_sub(b, x2, z2);
    fe_add(c, x3, z3);
    fe_sub(d, x3, z3);
    fe_mul(da, d, a);
    fe_mul(cb, c, b);
    fe_square(aa, a);
    fe_square(bb, b);

    fe_add(t, da, cb);
    fe_square(state->x3, t);
    fe_sub(t, da, cb);
    fe_square(t, t);
    fe_mul(state->z3, state->x1, t);

    fe_mul(state->x2, aa, bb);
    fe_sub(e, aa, bb);
    fe_scale(t, e, 121665);
    fe_add(t, t, aa);
    fe_mul(state->z2, e, t);
}
