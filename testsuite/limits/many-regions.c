/* More regions than one function's budget allows for. */
#include <dualcarry.h>

#include "../kernels/product.h"

void consume(uint64_t word);

#define TEN(step) step step step step step step step step step step
#define STEP consume(multiply_add(a[0], a[1], a[2], &carry));

DUALCARRY void many_regions(uint64_t *r, const uint64_t *a) {
    uint64_t carry = 0;
    product(r + 6, a + 6, 3, a + 9, 2); /* This one comes in time. */
    TEN(TEN(TEN(STEP STEP)))
    product(r, a, 3, a + 3, 3); /* The report gives the reason of the largest kept. */
}
