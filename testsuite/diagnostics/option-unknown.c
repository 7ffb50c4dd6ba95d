/* An unknown option is an error that names the valid ones.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-reprot" } */

/* { dg-error "unknown option .*reprot.*: report, .*dump=DIR" "" { target *-*-* } 0 } */
