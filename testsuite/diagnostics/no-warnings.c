/* -w silences the warning.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-w" } */

#include <dualcarry.h>

DUALCARRY void f(void) {}
