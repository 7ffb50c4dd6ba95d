/* A block move into or out of an object of the other byte order still swaps its words.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do run } */
/* { dg-additional-options "-fchecking=2" } */

#include <string.h>

#include "../diagnostics/product.h"

struct __attribute__((scalar_storage_order("big-endian"))) wire {
    limb first, second, third, fourth;
};

DUALCARRY void decode(limb *r, const limb *bytes, const limb *b) {
    struct wire read;
    memcpy(&read, (const void *)bytes, sizeof read);
    multiply(r, (limb[]){read.first, read.second, read.third, read.fourth}, b);
}

DUALCARRY void encode(void *bytes, const limb *a, const limb *b) {
    limb t[8];
    multiply(t, a, b);
    struct wire written = {t[0], t[1], t[2], t[3]};
    memcpy(bytes, &written, sizeof written);
}

int main(void) {
    static volatile limb unit = 1;
    const limb a[4] = {1, 2, 3, 4}, one[4] = {unit};
    limb r[2][8];
    decode(r[0], a, one);
    encode(r[1], a, one);
    for (int i = 0; i < 2 * 4; i++)
        if (r[i / 4][i % 4] != __builtin_bswap64(a[i % 4]))
            return 1;
    return 0;
}

/* { dg-final { rewritten decode encode } } */
