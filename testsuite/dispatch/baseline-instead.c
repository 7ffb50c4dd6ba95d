/* A function that cannot have a clone is rewritten in place, for baseline x86-64. */
/* { dg-do compile } */
#include "../diagnostics/product.h"

DUALCARRY void dispatched(limb *r, const limb *a) {
    multiply(r, a, a);
}

DUALCARRY void variadic(limb *r, const limb *a, ...) {
    multiply(r, a, a);
}

DUALCARRY void labelled(limb *r, const limb *a) {
    __asm__("only_once:");
    multiply(r, a, a);
}

DUALCARRY void resumable(limb *r, void **at) {
    if (*at)
        goto **at;
    multiply(r, r, r);
again:
    multiply(r, r, r + 4);
    *at = &&again;
}

DUALCARRY __attribute__((target_clones("default", "avx2"))) void cloned(limb *r, const limb *a) {
    multiply(r, a, a);
}

/* { dg-final { rewritten dispatched variadic labelled cloned } } */
/* { dg-final { scan-assembler-not {(variadic|labelled|resumable|cloned)[.\w]*\.adx} } } */
/* { dg-final { scan-assembler-times {only_once:} 1 } } */
