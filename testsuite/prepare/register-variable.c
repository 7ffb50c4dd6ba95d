/* A register variable is read where the source reads it, since any call may change the register.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do run } */

#include "../diagnostics/product.h"

__attribute__((noipa, const)) static limb twice(limb x) {
    __asm__("xor %%r10d, %%r10d" ::: "r10", "cc");
    return 2 * x;
}

DUALCARRY limb reads_before_call(limb *r, const limb *a, limb x) {
    multiply(r, a, a + 4);
    register limb given __asm__("r10");
    __asm__("lea 7(%1), %0" : "=r"(given) : "r"(x));
    limb early = given;
    return early ^ twice(x);
}

int main(void) {
    static volatile limb x = 100;
    limb r[8], a[8] = {0};
    return reads_before_call(r, a, x) != (107 ^ 200);
}

/* { dg-final { scan-rewritten 1 "adox" } } */
