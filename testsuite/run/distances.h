/* Checks a function of four arrays against its copy, at every distance between any two of them.
 * The test first defines PARAMETERS as the function's. */
#ifndef RUN_DISTANCES_H
#define RUN_DISTANCES_H

#include <stdlib.h>
#include <string.h>

#include "../lib/operands.h"

typedef void four_arrays(PARAMETERS);

/* `longest` is the size of the largest array, a multiple of `limbs`. */
static inline void check_at_every_distance(four_arrays *function, four_arrays *copy, int limbs,
                                           int longest) {
    const int slot = 3 * longest + limbs;
    uint64_t got[5 * slot];
    uint64_t expected[5 * slot];
    for (int pair = 0; pair < 16 * 20; pair++) {
        for (int distance = -longest - 1; distance <= longest + 1; distance++) {
            int at[4] = {slot, 2 * slot, 3 * slot, 4 * slot};
            at[pair % 4] = at[pair / 4 % 4] + distance;
            for (int i = 0; i < 5 * slot; i += limbs)
                fill_operand(got + i, limbs);
            memcpy(expected, got, sizeof got);
            function(got + at[0], got + at[1], got + at[2], got + at[3]);
            copy(expected + at[0], expected + at[1], expected + at[2], expected + at[3]);
            if (memcmp(got, expected, sizeof got) != 0)
                abort();
        }
    }
}

#endif
