/* A bad value is an error that names the valid ones.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report=%s" } */

/* { dg-error "bad value '%s'.*: 1, 0, yes, no" "" { target *-*-* } 0 } */
