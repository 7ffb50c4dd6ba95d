/* The reason names both missing flags.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-dispatch=no" } */

#include "product.h"

/* { dg-warning "'f' kept .*BMI2 and ADX are off.* with -mbmi2 -madx" "" { target *-*-* } .+1 } */
DUALCARRY void f(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}

/* { dg-final { scan-assembler-not adox } } */
