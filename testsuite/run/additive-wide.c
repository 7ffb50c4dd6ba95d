/* Additions, subtractions and their modular forms, with carries from 128-bit integers. */
/* { dg-do run } */
#define SPELLING wide
#include "additive.h"
#define SPELLING signed
#include "additive.h"
#define SPELLING top_bit
#include "additive.h"

int main(void) {
    check_wide();
    check_signed();
    check_top_bit();
    return 0;
}

/* { dg-final { scan-rewritten 27 cmov } } */
