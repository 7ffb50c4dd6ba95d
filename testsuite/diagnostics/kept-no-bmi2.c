/* The reason names the one missing flag.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-dispatch=no -madx" } */

#include "product.h"

/* { dg-warning "'f' kept .*BMI2 is off.* with -mbmi2" "" { target *-*-* } .+1 } */
DUALCARRY void f(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}

/* { dg-final { scan-assembler-not adox } } */
