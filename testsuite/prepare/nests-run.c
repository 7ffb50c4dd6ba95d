/* Prepared nests still compute what GMP does.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do run } */

#define N 5
#include "kernels.h"
#include <gmp.h>

int main(void) {
    for (int trial = 0; trial < 2000; trial++) {
        limb a[N], b[N], got[2 * N], expected[2 * N];
        mpn_random2(a, N);
        mpn_random2(b, N);
        mpn_mul_n(expected, a, b, N);
        product(got, a, b);
        if (mpn_cmp(got, expected, 2 * N))
            return 1;
        columns(got, a, b);
        if (mpn_cmp(got, expected, 2 * N))
            return 2;
        mpn_sqr(expected, a, N);
        square(got, a);
        if (mpn_cmp(got, expected, 2 * N))
            return 3;
    }
    return 0;
}

/* { dg-final { rewritten product square columns montgomery } } */
