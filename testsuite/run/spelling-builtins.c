/* Intrinsics, overflow built-ins and, where GCC has them, _BitInt accumulators. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/spellings/builtins.h"
#include "spelling.h"

EACH_BUILTIN_SPELLING(DEFINE_PRODUCTS) /* { dg-message "rewritten: (3x3|6x6) product;" } */

int main(void) {
    EACH_BUILTIN_SPELLING(CHECK_PRODUCTS)
    return 0;
}

/* { dg-final { scan-rewritten 12 adox } } */
