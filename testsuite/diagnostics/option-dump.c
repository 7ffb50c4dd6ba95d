/* dump creates its directory, parents included.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=new/nested/" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=new/nested" } */
/* { dg-additional-options "-fdump-tree-original=new/nested/probe" } */

void probe(void) {}

/* { dg-final { scan-file new/nested/probe probe } } */
