/* A carry stays in its flag while digits are stored and the words that they may have overwritten
 * are loaded, so chains stay linear. Small functions save no register. Nothing needs dispatch. */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-auto" } */
#include "../kernels/moduli.h"
#include "../kernels/operations/field.h"

uint64_t add(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    return add_limbs(r, a, b, 8);
}

uint64_t subtract(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    return subtract_limbs(r, a, b, 8);
}

void subtract_modulo(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    modular_subtract(r, a, b, p256, 4);
}

/* { dg-final { rewritten add subtract subtract_modulo } } */
/* { dg-final { scan-assembler-times {\tadc } 10 } } */
/* { dg-final { scan-assembler-times {\tsbb } 12 } } */
/* { dg-final { scan-assembler-not {pushq|\tbt |\tj[a-z]+\t|mul} } } */
