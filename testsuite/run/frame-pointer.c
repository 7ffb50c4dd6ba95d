/* Under -fno-omit-frame-pointer, rbp is never borrowed: a profiler may follow it at any time. */
/* { dg-do run } */
/* { dg-additional-options "-fno-omit-frame-pointer" } */
#define _GNU_SOURCE
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"
#include "single-step.h"

MARKED_AND_COPY(small, product(r, a, 4, b, 4))
MARKED_AND_COPY(spilling, montgomery(r, a, b, generic8, generic8_inverse, 8))

static void follow_frame_pointer(const greg_t *now, const greg_t *on_entry) {
    REQUIRE(now[REG_RBP] == on_entry[REG_RBP] || now[REG_RBP] == on_entry[REG_RSP] - 8);
}

int main(void) {
    step_through(small, small_copy, follow_frame_pointer);
    step_through(spilling, spilling_copy, follow_frame_pointer);
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
