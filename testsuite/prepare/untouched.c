/* A function that is turned down is still inlined and vectorised.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet -O3" } */

#include <dualcarry.h>

DUALCARRY static void add(unsigned long *restrict r, const unsigned long *a) {
    r[0] += a[0];
    r[1] += a[1];
}

void caller(unsigned long *restrict r, const unsigned long *a) {
    add(r, a);
}

/* { dg-final { scan-assembler paddq } } */
/* { dg-final { scan-assembler-not {add:} } } */
