/* The clone adds to the function's own target, whatever that is. */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-require" } */
#include "../diagnostics/product.h"

#define WITH_TARGET(name, sets)                                                 \
    DUALCARRY __attribute__((target(sets))) void name(limb *r, const limb *a) { \
        multiply(r, a, a + 4);                                                  \
    }

WITH_TARGET(by_default, "default")
WITH_TARGET(with_vectors, "avx2,popcnt")

/* { dg-final { scan-rewritten 2 "adox" } } */
