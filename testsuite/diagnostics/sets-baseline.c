/* Without dispatch a product gets the instructions at hand, and a row's reason names what is
   missing. SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-dispatch=no" } */

#include "product.h"

DUALCARRY void f(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}

/* { dg-warning "'row' kept: BMI2 and ADX are off.* with -mbmi2 -madx" "" { target *-*-* } .+1 } */
DUALCARRY limb row(limb *r, const limb *a, limb b, int n) {
    unsigned __int128 sum = 0;
    for (int i = 0; i < n; i++) {
        sum = (sum >> 64) + (unsigned __int128)a[i] * b + r[i];
        r[i] = (limb)sum;
    }
    return (limb)(sum >> 64);
}

/* { dg-final { scan-rewritten 1 mulq } } */
/* { dg-final { scan-assembler-not {ad[oc]x|mulx} } } */
