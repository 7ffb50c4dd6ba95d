/* Without a multiply in reach, the reason says which call may be hiding it.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fPIC" } */

#include "product.h"

DUALCARRY limb subscripts(limb (*a)[5], long i) { /* { dg-warning "no 64x64-bit multiply" } */
    return a[i][i];
}

DUALCARRY unsigned narrow(unsigned a, unsigned b) { /* { dg-warning "no 64x64-bit multiply" } */
    return a * b;
}

limb external(limb);
DUALCARRY limb calls_external(limb a) { /* { dg-warning "'external' at .*:18, which is not def" } */
    return external(a);
}

limb exported(limb a) {
    return a * a;
}
DUALCARRY limb calls_exported(limb a) { /* { dg-warning "'exported' at .*, which may be repl" } */
    return exported(a);
}

DUALCARRY static void marked(limb *r, const limb *a, const limb *b);
/* { dg-warning "'marked' at .*, which stays out" "" { target *-*-* } .+1 } */
DUALCARRY void calls_marked(limb *r, const limb *a) {
    marked(r, a, a);
}
static void marked(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}
