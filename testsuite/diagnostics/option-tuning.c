/* A bad processor or effort is an error that names the valid ones.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-cpu=zen2000 -fplugin-arg-dualcarry-effort=4" } */

/* { dg-error "bad value 'zen2000'.*: generic, zen3, .*native" "cpu" { target *-*-* } 0 } */
/* { dg-error "bad value '4'.*: 0, 1, 2, 3" "effort" { target *-*-* } 0 } */
