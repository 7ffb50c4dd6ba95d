/* Loop nests become straight-line scalar code at -Os.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-Os" } */

#define N 4
#include "kernels.h"

/* { dg-final { scan-assembler-not {\t(j[a-z]+|call|rep)\M} } } */
/* { dg-final { scan-assembler-not {%[xyz]mm} } } */
/* { dg-final { rewritten product square columns montgomery } } */
