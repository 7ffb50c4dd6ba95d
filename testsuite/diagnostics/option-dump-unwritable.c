/* A directory that cannot be made is an error.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=/dev/null/dumps" } */

/* { dg-error "cannot create .*'/dev/null/dumps'" "" { target *-*-* } 0 } */
