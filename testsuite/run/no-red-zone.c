/* Under -mno-red-zone, an interrupt may overwrite what lies below the stack pointer. */
/* { dg-do run } */
/* { dg-additional-options "-mno-red-zone" } */
#define _GNU_SOURCE
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"
#include "single-step.h"

MARKED_AND_COPY(small, product(r, a, 4, b, 4))
MARKED_AND_COPY(spilling, montgomery(r, a, b, generic8, generic8_inverse, 8))

/* The kernel puts the handler's own frame below these 128 bytes. */
static void overwrite_red_zone(const greg_t *now, const greg_t *on_entry) {
    (void)on_entry;
    memset(stack_top(now) - 16, 0xa5, 128);
}

int main(void) {
    step_through(small, small_copy, overwrite_red_zone);
    step_through(spilling, spilling_copy, overwrite_red_zone);
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
