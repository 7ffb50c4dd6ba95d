/* Montgomery products whose carries, borrows and multiplies are spelled in each way. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/moduli.h"
#include "../kernels/spellings/modular.h"
#include "spelling.h"

#define DEFINE(name) \
    MARKED_AND_COPY(name, name##_montgomery(r, a, b, generic3, generic3_inverse, 3))
/* clang-format off */
EACH_MODULAR_SPELLING(DEFINE)
/* { dg-message "rewritten: 3x3 product, Montgomery reduction by a constant modulus, \[^(\n\]*conditional subtraction;" "" { target *-*-* } .-1 } */
/* clang-format on */

#define CHECK_SPELLING(name) CHECK(name, briefly(montgomery_modulo(generic3, 3)));

int main(void) {
    EACH_MODULAR_SPELLING(CHECK_SPELLING)
    return 0;
}

/* { dg-final { scan-rewritten 9 cmov } } */
