/* Kernels whose source is constant time, in each usual spelling of the closing selection. */
#include <dualcarry.h>
#include <stddef.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/operations/p256.h"
#include "../kernels/product.h"
#include "../kernels/solinas.h"
#include "kernels.h"

static inline uint64_t hide(uint64_t value) {
    __asm__("" : "+r"(value));
    return value;
}

/* The selection is of `kept` if `below` is 1, and of `reduced` if it is 0. */
#define MONTGOMERY(name, p, inverse, selection)                              \
    DUALCARRY void name(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        uint64_t t[4];                                                       \
        uint64_t difference[3];                                              \
        montgomery_unreduced(t, a, b, p, inverse, 3);                        \
        const uint64_t below = subtract_modulus(difference, t, p, 3);        \
        for (int i = 0; i < 3; i++) {                                        \
            const uint64_t kept = t[i];                                      \
            const uint64_t reduced = difference[i];                          \
            r[i] = selection;                                                \
        }                                                                    \
    }

MONTGOMERY(by_mask, generic3, generic3_inverse, (kept & -below) | (reduced & (below - 1)))
MONTGOMERY(by_xor, generic3, generic3_inverse, reduced ^ ((kept ^ reduced) & -below))
MONTGOMERY(by_barrier, generic3, generic3_inverse,
           (kept & hide(-below)) | (reduced & hide(~-below)))
MONTGOMERY(by_comparison, generic3, generic3_inverse,
           (kept & -(uint64_t)(below != 0)) | (reduced & -(uint64_t)(below == 0)))
MONTGOMERY(secret_modulus, b + 3, b[6], (kept & -below) | (reduced & ~-below))

DUALCARRY void spilling(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 14, b, 2);
}

DUALCARRY void folding(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    solinas_25519(r, a, b);
}

DUALCARRY void subtracting(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    modular_subtract(r, a, b, b + 4, 4);
}

DUALCARRY void doubling(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    (void)b;
    p256_point_double(r, a);
}

/* The masks lie outside the rewritten region, so only preparation touches them. */
DUALCARRY void swapping(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 3, b, 3);
    __asm__ volatile("" : : : "memory");
    const uint64_t mask = -(uint64_t)(r[0] < r[5]);
    for (int i = 0; i < 3; i++) {
        const uint64_t change = (r[i] ^ r[i + 3]) & mask;
        r[i] ^= change;
        r[i + 3] ^= change;
    }
}

/* Valgrind must object to this one, whose index comes out of the new code. */
DUALCARRY void leaking(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 3, b, 3);
    r[6] = a[r[5] >> 62];
}

const struct secret_kernel secret_kernels[] = {
    {"by_mask", by_mask, false},
    {"by_xor", by_xor, false},
    {"by_barrier", by_barrier, false},
    {"by_comparison", by_comparison, false},
    {"secret_modulus", secret_modulus, false},
    {"spilling", spilling, false},
    {"folding", folding, false},
    {"subtracting", subtracting, false},
    {"doubling", doubling, false},
    {"swapping", swapping, false},
    {"leaking", leaking, true},
    {NULL, NULL, false},
};
