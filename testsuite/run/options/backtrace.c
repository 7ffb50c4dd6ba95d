/* At every instruction, unwinding finds the caller with its stack pointer and saved registers. */
/* { dg-do run } */
#define _GNU_SOURCE
#include "../../kernels/moduli.h"
#include "../../kernels/montgomery.h"
#include "../../kernels/product.h"
#include "../unwind-step.h"

MARKED_AND_COPY(small, product(r, a, 4, b, 4))
MARKED_AND_COPY(spilling, montgomery(r, a, b, generic8, generic8_inverse, 8))

int main(void) {
    step_through(small, small_copy, unwind);
    step_through(spilling, spilling_copy, unwind);
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
