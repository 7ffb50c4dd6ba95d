/* dump needs a directory.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump" } */

/* { dg-error "needs a directory" "" { target *-*-* } 0 } */
