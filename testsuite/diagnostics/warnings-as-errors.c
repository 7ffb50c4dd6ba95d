/* -Werror promotes the warning.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-Werror" } */

#include <dualcarry.h>

DUALCARRY void f(void) {} /* { dg-error "'f' kept" } */
