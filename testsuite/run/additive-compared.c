/* Additions, subtractions and their modular forms, with carries from comparisons. */
/* { dg-do run } */
#define SPELLING compared
#include "additive.h"
#define SPELLING ternary
#include "additive.h"
#define SPELLING unless_equal
#include "additive.h"
#define SPELLING or_equal
#include "additive.h"

int main(void) {
    check_compared();
    check_ternary();
    check_unless_equal();
    check_or_equal();
    return 0;
}

/* { dg-final { scan-rewritten 36 cmov } } */
