/* { dg-do compile } */
#include "../diagnostics/product.h"

DUALCARRY void dispatched(limb *r, const limb *a) {
    multiply(r, a, a);
}

DUALCARRY void variadic(limb *r, const limb *a, ...) { /* { dg-warning "variable arguments" } */
    multiply(r, a, a);
}

DUALCARRY void labelled(limb *r, const limb *a) { /* { dg-warning "cannot be cloned" } */
    __asm__("only_once:");
    multiply(r, a, a);
}

DUALCARRY void resumable(limb *r, void **at) { /* { dg-warning "cannot be cloned" } */
    if (*at)
        goto **at;
    multiply(r, r, r);
again:
    multiply(r, r, r + 4);
    *at = &&again;
}

/* { dg-warning "target_clones" "" { target *-*-* } .+1 } */
DUALCARRY __attribute__((target_clones("default", "avx2"))) void cloned(limb *r, const limb *a) {
    multiply(r, a, a);
}

/* { dg-final { rewritten dispatched } } */
