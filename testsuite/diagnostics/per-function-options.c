/* Target and optimisation attributes and pragmas count, function by function.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-options "-O2" } */

#include "product.h"

DUALCARRY __attribute__((target("bmi2,adx"))) void by_attribute(limb *r, limb *a, limb *b) {
    multiply(r, a, b);
}

#pragma GCC target("bmi2,adx")

DUALCARRY void by_pragma(limb *r, limb *a, limb *b) {
    multiply(r, a, b);
}

DUALCARRY __attribute__((target("no-adx"))) void opted_out(limb *r, limb *a, limb *b) {
    multiply(r, a, b);
}

/* { dg-warning "'unoptimised' kept: .*optimisation is off" "" { target *-*-* } .+1 } */
DUALCARRY __attribute__((optimize("O0"))) void unoptimised(limb *r, limb *a, limb *b) {
    multiply(r, a, b);
}

/* { dg-final { rewritten by_attribute by_pragma opted_out } } */
/* { dg-final { scan-assembler-not {(?s)opted_out:.*ad[oc]x} } } */
