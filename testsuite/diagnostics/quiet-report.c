/* quiet leaves the report's note.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet=on -fplugin-arg-dualcarry-report=Yes" } */

#include <dualcarry.h>

DUALCARRY void f(void) {} /* { dg-message "note: dualcarry: 'f' kept" } */
