/* Adding a masked modulus into the result gets a version for arrays that are apart, and is right at
 * every distance between any two of them. A select has no chain to keep, and gets none. */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-report" } */
#include <dualcarry.h>
#include <string.h>

#include "../kernels/operations/field.h"
#include "../lib/operands.h"

enum {
    N = 5,
    SLOT = 4 * N,
    WORDS = 5 * SLOT
};

#define PARAMETERS uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *p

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

static int differs(int moved, int other, int distance) {
    uint64_t got[WORDS];
    uint64_t expected[WORDS];
    int at[4] = {SLOT, 2 * SLOT, 3 * SLOT, 4 * SLOT};
    at[moved] = at[other] + distance;
    for (int i = 0; i < WORDS; i += N)
        fill_operand(got + i, N);
    memcpy(expected, got, sizeof got);
    marked(got + at[0], got + at[1], got + at[2], got + at[3]);
    copy(expected + at[0], expected + at[1], expected + at[2], expected + at[3]);
    return memcmp(got, expected, sizeof got) != 0;
}

int main(void) {
    for (int pair = 0; pair < 16 * 20; pair++)
        for (int distance = -N - 1; distance <= N + 1; distance++)
            if (differs(pair % 4, pair / 4 % 4, distance))
                return 1;
    return 0;
}

/* { dg-final { rewritten marked } } */
