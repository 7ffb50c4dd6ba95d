/* Each marked function gets one message: a note, or a warning if it is kept.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -std=gnu2x" } */

#include "product.h"

/* { dg-message "note: dualcarry: 'f' rewritten: " "" { target *-*-* } .+1 } */
DUALCARRY void f(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}

/* { dg-message "note: dualcarry: 'twin' rewritten: " "" { target *-*-* } .+1 } */
[[gnu::dualcarry]] void twin(limb *r, const limb *a, const limb *b) {
    multiply(r, a, b);
}

/* { dg-warning "dualcarry: 'g' kept: " "" { target *-*-* } .+1 } */
DUALCARRY void g(void) {}

/* { dg-final { scan-assembler adox } } */
