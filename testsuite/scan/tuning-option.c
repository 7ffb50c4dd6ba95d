/* The cpu option overrides -mtune, and takes a name as people write it. */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=dumps -mtune=znver3" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-cpu=Golden-Cove" } */
#include "product.c" /* NOLINT(bugprone-suspicious-include) */

/* { dg-final { scan-file dumps/tuning-option.c.mul.1.listing {on the goldencove model} } } */
