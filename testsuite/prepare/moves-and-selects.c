/* Split block moves and converted selects agree with an unmarked copy of the body.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do run } */
/* { dg-additional-options "-Wall -fchecking=2" } */

#include <dualcarry.h>
#include <stdlib.h>
#include <string.h>

#include "../kernels/product.h"

typedef unsigned long limb;
typedef struct {
    limb limbs[6];
} element;

static inline __attribute__((always_inline)) void body(element *r, const char *unaligned, limb k) {
    element x = *r, y = {{0}};
    memcpy(y.limbs + 1, unaligned, 4 * sizeof(limb));
    memmove(x.limbs + 1, x.limbs, 5 * sizeof(limb));
    memmove(y.limbs, y.limbs + 2, 3 * sizeof(limb));
    memset(x.limbs + 2, 0, 2 * sizeof(limb));
    for (int i = 0; i < 6; i++) {
        limb term = x.limbs[i] * k + y.limbs[i];
        if (term < k || y.limbs[i] & 1)
            term++;
        if ((long)term >= 0)
            term = term & 2 ? term : term + 1;
        else
            term = k ? term / k : ~term;
        x.limbs[i] = term;
    }
    product(y.limbs, x.limbs, 3, x.limbs + 3, 3);
    *r = y;
}

DUALCARRY static void marked(element *r, const char *unaligned, limb k) {
    body(r, unaligned, k);
}

int main(void) {
    char bytes[sizeof(element) + 1];
    for (int trial = 0; trial < 2000; trial++) {
        element got, expected;
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)rand();
        memcpy(&got, bytes, sizeof got);
        expected = got;
        limb k = trial % 4 ? got.limbs[5] : 0;
        marked(&got, bytes + 1, k);
        body(&expected, bytes + 1, k);
        if (memcmp(&got, &expected, sizeof got) != 0)
            return 1;
    }
    return 0;
}

/* { dg-final { scan-rewritten 1 mulx } } */
