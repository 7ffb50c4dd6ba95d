/* Under quiet there is no warning for -Werror to promote.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet -Werror" } */

#include <dualcarry.h>

DUALCARRY void f(void) {}
