/* A marked prototype keeps an unedited inline definition out of line and uncloned.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet -O3 -Wall -Wextra -Winline" } */

#include <dualcarry.h>

DUALCARRY static void scale(unsigned long *r, unsigned long factor, int unused);

static __inline__ void scale(unsigned long *r, unsigned long factor, int unused) {
    (void)unused;
    for (int i = 0; i < 40; i++)
        r[i] *= r[i] + factor;
}

void caller(unsigned long *r) {
    scale(r, 7, 0);
}

/* { dg-final { scan-assembler {\t(jmp|call)\tscale\n} } } */
/* { dg-final { scan-assembler-not {scale\.|\tjne\t} } } */
