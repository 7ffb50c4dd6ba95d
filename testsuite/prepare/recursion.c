/* Recursive helpers, and helpers passed by address, do not derail inlining.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet" } */

#include <dualcarry.h>

typedef unsigned long limb;

static limb odd(limb x, int n);
static limb even(limb x, int n) {
    return n ? odd(x * x, n - 1) ^ even(x, n - 1) : x;
}
static limb odd(limb x, int n) {
    return n ? even(x + 1, n - 1) ^ odd(x, n - 1) : x;
}
DUALCARRY limb recursive(limb x, int n) {
    return n ? recursive(even(x, n), n - 1) ^ x : x;
}

static limb step(limb x) {
    return x * x + 1;
}
static limb repeat(limb (*function)(limb), limb x) {
    for (int bits = 1; bits < 1 << 20; bits *= 2)
        x = function(x);
    return x;
}
DUALCARRY limb by_address(limb x) {
    return repeat(step, x);
}

/* { dg-final { scan-assembler-not {step|repeat} } } */
