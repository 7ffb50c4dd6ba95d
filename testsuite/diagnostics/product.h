/* The body of a plain 4x4 product, r = a * b.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <dualcarry.h>

typedef unsigned long limb;

static inline void multiply(limb *r, const limb *a, const limb *b) {
    limb t[8] = {0};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            unsigned __int128 sum = (unsigned __int128)a[i] * b[j] + t[i + j] + t[i + 4];
            t[i + j] = (limb)sum;
            t[i + 4] = (limb)(sum >> 64);
        }
    }
    for (int i = 0; i < 8; i++)
        r[i] = t[i];
}
