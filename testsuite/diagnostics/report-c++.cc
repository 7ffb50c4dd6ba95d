/* Templates, members and lambdas can be marked, and are named with their scope.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report" } */

#include "product.h"

namespace field {
/* { dg-message "'field::mul<4>' rewritten" "" { target *-*-* } .+1 } */
template <int tag> [[gnu::dualcarry]] void mul(limb *r, limb *a, limb *b) {
    multiply(r, a, b);
}
template void mul<4>(limb *, limb *, limb *);
} // namespace field

struct Wide {
    limb limbs[8];
    DUALCARRY Wide(limb *a, limb *b) { /* { dg-message "'Wide::Wide' rewritten" } */
        multiply(limbs, a, b);
    }
    DUALCARRY void assign(limb *a, limb *b);
};

void Wide::assign(limb *a, limb *b) { /* { dg-message "'Wide::assign' rewritten" } */
    multiply(limbs, a, b);
}

Wide use(limb *r, limb *a, limb *b) {
    /* { dg-message "operator..' rewritten" "" { target *-*-* } .+1 } */
    auto lambda = [](limb *z, limb *x, limb *y) DUALCARRY { multiply(z, x, y); };
    lambda(r, a, b);
    return Wide(a, b);
}
