/* A helper keeps the meaning that its own options give it.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do run } */
/* { dg-additional-options "-ffinite-math-only" } */

#include <limits.h>

#include "../diagnostics/product.h"

__attribute__((optimize("wrapv"))) static int wrapping_sum(int x, int y) {
    return x + y;
}

__attribute__((optimize("no-finite-math-only"))) static int differ(double x, double y) {
    return x != y;
}

static int is_nan(double x, double y) {
    return differ(x, y);
}

DUALCARRY int wraps(limb *r, const limb *a, int x, int y) {
    multiply(r, a, a + 4);
    return wrapping_sum(x, y) < x;
}

DUALCARRY int finds_nan(limb *r, const limb *a, double x) {
    multiply(r, a, a + 4);
    return is_nan(x, x);
}

__attribute__((optimize("wrapv"))) static limb wrapping_product(limb x, limb y) {
    return (unsigned __int128)x * y >> 64;
}

DUALCARRY limb kept(limb x) { /* { dg-warning "has options that change its meaning" } */
    return wrapping_product(x, x);
}

int main(void) {
    static volatile int largest = INT_MAX;
    static volatile double nan = __builtin_nan("");
    limb r[8] = {0};
    return !wraps(r, r, largest, largest) || !finds_nan(r, r, nan);
}

/* { dg-final { scan-rewritten 2 "adox" } } */
