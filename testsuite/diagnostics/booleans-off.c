/* An option can be turned off again; the last one wins.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet=true" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet=0" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report=1" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report=no" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report=false" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report=off" } */

#include <dualcarry.h>

DUALCARRY void f(void) {} /* { dg-warning "'f' kept" } */
