/* A formula in a function that also calls out, and whose frame escapes, is still one region. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/moduli.h"
#include "../kernels/operations/p256.h"
#include "check.h"

NO_DUALCARRY __attribute__((noipa)) static void copy_point(uint64_t *to, const uint64_t *from) {
    memmove(to, from, 12 * sizeof *to);
}

static inline void double_a_copy(uint64_t *r, const uint64_t *a) {
    uint64_t in[12], out[12];
    copy_point(in, a);
    p256_point_double(out, in);
    copy_point(r, out);
}

/* clang-format off */
MARKED_AND_COPY(doubling, (void)b, double_a_copy(r, a))
/* { dg-message "rewritten: formula of 8 multiplications; \[^;\n\]*predicted(?=\n|$)" "" { target *-*-* } .-1 } */
/* clang-format on */

int main(void) {
    CHECK_AGAINST_COPY(doubling);
    return 0;
}
