/* A nest beyond the budget is turned down without being unrolled.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */

#include <dualcarry.h>

DUALCARRY unsigned long f(unsigned long x) { /* { dg-warning "'f' kept" } */
    for (int i = 0; i < 100; i++)
        for (int j = 0; j < 100; j++)
            for (int k = 0; k < 100; k++)
                for (int l = 0; l < 100; l++)
                    x = x * x + 1;
    return x;
}

/* { dg-final { scan-assembler-times {\timul} 1 } } */
