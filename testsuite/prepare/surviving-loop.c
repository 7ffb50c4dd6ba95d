/* A loop that survives unrolling is still vectorised.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet -O3" } */

#include <dualcarry.h>

DUALCARRY void f(unsigned long *restrict r, const unsigned long *a, long n) {
    unsigned long factor = a[0] * a[1];
    for (long i = 0; i < n; i++)
        r[i] = a[i] + factor;
}

/* { dg-final { scan-assembler paddq } } */
