/* A tree of 4^20 calls is turned down without being walked.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */

#include <dualcarry.h>

#define LEVEL(name, below)                       \
    static unsigned long name(unsigned long x) { \
        return below(below(below(below(x))));    \
    }
#define FIVE_LEVELS(name, below) \
    LEVEL(name##1, below)        \
    LEVEL(name##2, name##1) LEVEL(name##3, name##2) LEVEL(name##4, name##3) LEVEL(name, name##4)

static unsigned long leaf(unsigned long x) {
    return x * x + 1;
}
FIVE_LEVELS(a, leaf)
FIVE_LEVELS(b, a)
FIVE_LEVELS(c, b)
FIVE_LEVELS(d, c)

DUALCARRY unsigned long f(unsigned long x) { /* { dg-warning "'f' kept: .*exceed the budget" } */
    return d(x);
}
