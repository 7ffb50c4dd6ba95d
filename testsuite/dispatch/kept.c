/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-hook=flag" } */
#include "../diagnostics/product.h"

long flag = 1; /* { dg-error "the hook 'flag' must be a variable of type 'int'" } */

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
