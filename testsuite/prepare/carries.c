/* However the source spells a carry or a select, the body stays free of branches.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */

#include <dualcarry.h>

typedef unsigned long limb;

/* A 4x4 product in which ADD adds x into s and its carry into c, then a select on the top limb. */
#define KERNEL(name, ADD, SELECT)                                        \
    DUALCARRY void name(limb *r, const limb *a, const limb *b) {         \
        limb t[8] = {0};                                                 \
        for (int i = 0; i < 4; i++) {                                    \
            for (int j = 0; j < 4; j++) {                                \
                unsigned __int128 term = (unsigned __int128)a[i] * b[j]; \
                limb s = term, c = term >> 64, x = t[i + j];             \
                ADD;                                                     \
                x = t[i + 4];                                            \
                ADD;                                                     \
                t[i + j] = s;                                            \
                t[i + 4] = c;                                            \
            }                                                            \
        }                                                                \
        limb odd = t[7] & 1;                                             \
        for (int i = 0; i < 4; i++)                                      \
            r[i] = SELECT;                                               \
    }

#define TERNARY odd ? t[i] : t[i + 4]
#define MASK (t[i] & -odd) | (t[i + 4] & (odd - 1))

KERNEL(compare, s += x; c += s < x, MASK)
KERNEL(compare_ternary, s += x; c += s < x ? 1 : 0, TERNARY)
KERNEL(compare_if, s += x; if (s < x) c++, TERNARY)
KERNEL(overflow, c += __builtin_add_overflow(s, x, &s), TERNARY)
KERNEL(overflow_if, if (__builtin_add_overflow(s, x, &s)) c++, MASK)
KERNEL(borrow, c -= __builtin_sub_overflow(s, x, &s), TERNARY)
KERNEL(either, c += __builtin_add_overflow(s, x, &s) | __builtin_add_overflow(s, x & 1, &s), MASK)

/* { dg-final { scan-assembler-not {\tj[a-z]+\t} } } */
/* { dg-final { rewritten compare compare_ternary compare_if overflow overflow_if } } */
/* { dg-final { rewritten borrow either } } */
