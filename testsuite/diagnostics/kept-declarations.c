/* A declaration that leaves no single body still gets a verdict; an unused one needs none.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-Wall -Wextra" } */

#include "product.h"

/* { dg-warning "'forced' kept: .*no faster" "" { target *-*-* } .+1 } */
DUALCARRY static inline __attribute__((always_inline)) limb forced(limb a, limb b) {
    return a * b;
}

/* { dg-warning "'elsewhere' kept: .*no faster" "" { target *-*-* } .+1 } */
DUALCARRY inline limb elsewhere(limb a, limb b) {
    return a * b;
}

/* { dg-warning "'cloned' kept: " "" { target *-*-* } .+1 } */
DUALCARRY __attribute__((target_clones("default", "arch=nehalem"))) limb cloned(limb a, limb b) {
    return a * b;
}

DUALCARRY static inline void unused(void) {}

limb caller(limb a, limb b) {
    return forced(a, b) + elsewhere(a, a);
}

/* { dg-final { scan-assembler-not {call\t(forced|elsewhere)} } } */
