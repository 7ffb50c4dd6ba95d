/* Carries from the top bits of the addends and the sum. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/spellings/bit-tricks.h"
#include "spelling.h"

EACH_BIT_TRICK_SPELLING(DEFINE_PRODUCTS) /* { dg-message "rewritten: (3x3|6x6) product;" } */

int main(void) {
    EACH_BIT_TRICK_SPELLING(CHECK_PRODUCTS)
    return 0;
}

/* { dg-final { scan-rewritten 6 adox } } */
