/* Only the 64-bit LP64 target is rewritten.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-mx32" } */

#include <dualcarry.h>

DUALCARRY long long f(long long a, long long b) { /* { dg-warning "'f' kept: .*not 64-bit" } */
    return a * b;
}
