/* A marked prototype keeps an unedited inline definition out of line and uncloned.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-O3 -Wall -Wextra -Winline" } */

#include "../diagnostics/product.h"

DUALCARRY static void wide(limb *r, const limb *a, const limb *unused);

static __inline__ void wide(limb *r, const limb *a, const limb *unused) {
    (void)unused;
    multiply(r, a, a + 4);
}

void caller(limb *r, const limb *a) {
    wide(r, a, a);
}

/* { dg-final { scan-assembler {\t(jmp|call)\twide\n} } } */
/* { dg-final { scan-assembler-not {wide\.} } } */
/* { dg-final { rewritten wide } } */
