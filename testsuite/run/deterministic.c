/* The same input gives the same assembly, although the schedule comes from a search. */
/* { dg-do assemble } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(mont, montgomery(r, a, b, p384, p384_inverse, 6))
MARKED_AND_COPY(sqr, (void)b, square(r, a, 6))

/* { dg-final { scan-rewritten 2 adox } } */
/* { dg-final { compiles-the-same-again } } */
