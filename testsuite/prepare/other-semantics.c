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

DUALCARRY limb kept(limb x) { /* { dg-warning "has optimisation options of its own" } */
    return wrapping_product(x, x);
}

static struct { limb first[1], rest[7]; } number;

__attribute__((optimize("no-aggressive-loop-optimizations"))) static limb sum_of_limbs(int count) {
    limb sum = 0;
    for (int i = 0; i < count; i++)
        sum += number.first[i];
    return sum;
}

DUALCARRY limb overruns(const limb *a, int count) {
    multiply((limb *)&number, a, a);
    return sum_of_limbs(count);
}

/* GCC does not inline it, and so does not find its stores dead. */
__attribute__((optimize("O1"))) static void wipe(limb *secret, int count) {
    for (int i = 0; i < count; i++)
        secret[i] = 0;
}

static volatile limb *seen;

__attribute__((noipa)) static void show(limb *secret) {
    seen = secret;
}

DUALCARRY void wipes(const limb *a) {
    limb secret[8];
    multiply(secret, a, a);
    show(secret);
    wipe(secret, 8);
}

int main(void) {
    static volatile int largest = INT_MAX;
    static volatile double nan = __builtin_nan("");
    limb r[8] = {0};
    static volatile int count = 8;
    static const limb a[4] = {1, 2, 3, 4};
    wipes(a);
    if (seen[3] == 20 || overruns(a, count) != 100)
        return 1;
    return !wraps(r, r, largest, largest) || !finds_nan(r, r, nan);
}

/* { dg-final { scan-rewritten 4 "adox" } } */
