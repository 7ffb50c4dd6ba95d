/* Accumulators, comparisons, Comba columns and block moves all give a plain product. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/spellings/portable.h"
#include "spelling.h"

EACH_PORTABLE_SPELLING(DEFINE_PRODUCTS) /* { dg-message "rewritten: (3x3|6x6) product;" } */

int main(void) {
    EACH_PORTABLE_SPELLING(CHECK_PRODUCTS)
    return 0;
}

/* { dg-final { scan-rewritten 18 adox } } */
