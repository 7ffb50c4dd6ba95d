/* The reason names the one missing flag.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-dualcarry-dispatch=no -mbmi2" } */

#include "product.h"

/* { dg-warning "'f' kept as GCC compiled it: ADX is off.* with -madx" "" { target *-*-* } .+1 } */
DUALCARRY void f(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}

/* { dg-final { scan-assembler-not adox } } */
