/* A formula takes in the multiplies that it calls, through additions, returned structs and a loop
 * that stays. No limb passes through a vector register. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-auto -fno-inline-functions-called-once" } */
#include "../kernels/moduli.h"
#include "../kernels/operations/field.h"
#include "../run/check.h"

typedef struct {
    uint64_t limb[4];
} element;

element times(const element *a, const element *b) {
    element r;
    montgomery(r.limb, a->limb, b->limb, generic4, generic4_inverse, 4);
    return r;
}

static inline element plus(element a, element b) {
    modular_add(a.limb, a.limb, b.limb, generic4, 4);
    return a;
}

NO_DUALCARRY __attribute__((noipa, flatten)) element plain_times(const element *a,
                                                                 const element *b) {
    element r;
    montgomery(r.limb, a->limb, b->limb, generic4, generic4_inverse, 4);
    return r;
}

#define LADDER(multiply)                              \
    element x, y;                                     \
    memcpy(&x, a, sizeof x);                          \
    memcpy(&y, b, sizeof y);                          \
    for (uint64_t i = 0; i < 1 + (b[4] & 7); i++) {   \
        element s = plus(x, y), t = multiply(&x, &y); \
        x = multiply(&s, &s);                         \
        s = plus(t, t);                               \
        y = plus(multiply(&s, &x), multiply(&t, &t)); \
    }                                                 \
    memcpy(r, &y, sizeof y)

void ladder(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    LADDER(times);
}

NO_DUALCARRY void ladder_copy(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    LADDER(plain_times);
}

int main(void) {
    CHECK_AGAINST_COPY(ladder);
    return 0;
}

/* { dg-final { rewritten ladder times } } */
/* { dg-final { scan-assembler-not {\nladder:(?:(?!\.size).)*\tcall} } } */
/* { dg-final { scan-assembler-not {\nladder:(?:(?!\.size).)*xmm} } } */
