/* Checks a Montgomery product whose modulus is known only at run time, over many moduli. */
#ifndef RUN_ANY_MODULUS_H
#define RUN_ANY_MODULUS_H

#include "check.h"

/* The functions under test read these, directly or through a wrapper. */
static uint64_t modulus[MAX_LIMBS];
static uint64_t modulus_inverse;

static inline void choose_modulus(int limbs) {
    fill_operand(modulus, limbs);
    modulus[0] |= 3;
    /* Each Newton step doubles the number of right bits. */
    modulus_inverse = 1;
    for (int bits = 1; bits < 64; bits *= 2)
        modulus_inverse *= 2 + modulus[0] * modulus_inverse;
}

static inline void compare_over_moduli(const char *name, kernel *function, int limbs) {
    struct contract contract = montgomery_modulo(modulus, limbs);
    contract.trials = 10 * PLACEMENTS;
    for (int done = 0; done < TRIALS; done += contract.trials) {
        choose_modulus(limbs);
        compare_with_gmp(name, function, contract);
    }
}

#define CHECK_OVER_MODULI(name, limbs) compare_over_moduli(#name, name, limbs)

#endif
