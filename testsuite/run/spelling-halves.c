/* Multiplies built from 32-bit halves, in several arrangements. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/spellings/halves.h"
#include "spelling.h"

EACH_HALVES_SPELLING(DEFINE_PRODUCTS) /* { dg-message "rewritten: (3x3|6x6) product;" } */

int main(void) {
    EACH_HALVES_SPELLING(CHECK_PRODUCTS)
    return 0;
}

/* { dg-final { scan-rewritten 12 adox } } */
