/* Additions, subtractions and their modular forms, with carries from built-in functions. */
/* { dg-do run } */
#define SPELLING overflow
#include "additive.h"

int main(void) {
    check_overflow();
    return 0;
}

/* From version 14 on, GCC makes chains of these built-ins itself, and for this one they are as
 * good. */
/* { dg-prune-output "'overflow_several_chains4' kept: the new code would be no faster" } */
/* { dg-final { scan-rewritten 9 cmov } } */
