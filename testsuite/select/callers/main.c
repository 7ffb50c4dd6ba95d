/* Prints what a kernel makes of seeded operands. The kernels also suit `make bench-regret`. */
#include <inttypes.h>
#include <stdio.h>

#include "../../lib/operands.h"

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b);

int main(void) {
    for (int trial = 0; trial < 2000; trial++) {
        uint64_t r[64], a[32], b[64], digest = 0;
        fill_operand(r, 64);
        fill_operand(a, 32);
        fill_operand(b, 64);
        b[40] = 1 + trial % 16; /* The length. */
        kernel(r, a, b);
        for (int i = 0; i < 64; i++)
            digest = (digest ^ digest >> 29) * 31 + r[i];
        printf("%" PRIx64 "\n", digest);
    }
    return 0;
}
