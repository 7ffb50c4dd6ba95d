/* Loops of run-time or great length are not unrolled: each keeps its one multiply.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet" } */

#include <dualcarry.h>

typedef unsigned long limb;

DUALCARRY limb run_time(limb x, int n) {
    for (int i = 0; i < n; i++)
        x = x * x + 1;
    return x;
}

DUALCARRY limb bounded_run_time(limb x, int n) {
    for (int i = 0; i < n && i < 30; i++)
        x = x * x + 2;
    return x;
}

DUALCARRY limb run_time_inside_constant(limb x, int n) {
    for (int i = 0; i < 30; i++)
        for (int j = 0; j < n; j++)
            x = x * x + 3;
    return x;
}

DUALCARRY limb long_constant(limb x) {
    for (int i = 0; i < 100000; i++)
        x = x * x + 4;
    return x;
}

DUALCARRY limb held_by_pragma(limb x) {
#pragma GCC unroll 1
    for (int i = 0; i < 4; i++)
        x = x * x + 5;
    return x;
}

/* { dg-final { scan-assembler-times {\timul} 5 } } */
