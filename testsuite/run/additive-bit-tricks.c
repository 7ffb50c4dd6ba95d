/* Additions, subtractions and their modular forms, with carries from top bits and masks. */
/* { dg-do run } */
#define SPELLING majority
#include "additive.h"
#define SPELLING masks
#include "additive.h"

int main(void) {
    check_majority();
    check_masks();
    return 0;
}

/* { dg-final { scan-rewritten 18 cmov } } */
