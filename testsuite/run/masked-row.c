/* Adding a masked modulus into the result gets a version for arrays that are apart, and is right at
 * every distance between any two of them. A select has no chain to keep, and gets none. */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-report" } */
#include <dualcarry.h>

#include "../kernels/operations/field.h"

enum {
    N = 5
};

#define PARAMETERS uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p
#include "distances.h"

DUALCARRY __attribute__((noipa)) void marked(PARAMETERS) { /* { dg-message "arrays are apart" } */
    modular_subtract(r, a, b, p, N);
}

DUALCARRY void choose(PARAMETERS) { /* { dg-message {rewritten: [^\n]*predicted\n} } */
    uint64_t difference[N];
    const uint64_t mask = -subtract_limbs(difference, a, b, N);
    for (int i = 0; i < N; i++)
        r[i] = (p[i] & mask) | (difference[i] & ~mask);
}
/* { dg-prune-output "summary of" } */

__attribute__((noipa)) void copy(PARAMETERS) {
    modular_subtract(r, a, b, p, N);
}

int main(void) {
    check_at_every_distance(marked, copy, N, N);
    return 0;
}

/* { dg-final { rewritten marked } } */
