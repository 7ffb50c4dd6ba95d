/* More regions than one function's budget allows for. */
#include <dualcarry.h>

#include "../kernels/words.h"

void consume(uint64_t word);

#define TEN(step) step step step step step step step step step step
#define STEP consume(multiply_add(a[0], a[1], a[2], &carry));

DUALCARRY void many_regions(const uint64_t *a) {
    uint64_t carry = 0;
    TEN(TEN(TEN(STEP STEP)))
}
