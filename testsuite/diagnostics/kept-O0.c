/* Nothing is rewritten at -O0.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-options "-O0 -mbmi2 -madx" } */

#include "product.h"

/* { dg-warning "'f' kept: optimisation is off" "" { target *-*-* } .+1 } */
DUALCARRY void f(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}

/* { dg-final { scan-assembler-not adox } } */
