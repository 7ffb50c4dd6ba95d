/* Short inline assembly in Intel syntax. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0 -masm=intel" }
 */
#include "../kernels/spellings/assembly.h"
#include "spelling.h"

EACH_ASSEMBLY_SPELLING(DEFINE_PRODUCTS) /* { dg-message "rewritten: (3x3|6x6) product;" } */

int main(void) {
    EACH_ASSEMBLY_SPELLING(CHECK_PRODUCTS)
    return 0;
}

/* { dg-final { scan-rewritten 10 adox } } */
