/* Additions, subtractions and their modular forms, with carries from built-in functions. */
/* { dg-do run } */
#define SPELLING overflow
#include "additive.h"

int main(void) {
    check_overflow();
    return 0;
}

/* { dg-final { scan-rewritten 9 cmov } } */
