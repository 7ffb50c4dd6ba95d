/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-hook=flag" } */
#include "../diagnostics/product.h"

long flag = 1; /* { dg-error "the hook 'flag' must be a variable of type 'int'" } */

DUALCARRY void dispatched(limb *r, const limb *a) {
    multiply(r, a, a);
}
