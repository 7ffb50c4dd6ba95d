/* More loops than one function's budget allows for. */
#include <dualcarry.h>

#include "../kernels/words.h"

#define FOUR(step) step step step step
#define CLEAR                   \
    for (int i = 0; i < n; i++) \
        *flag = 0;

DUALCARRY uint64_t many_loops(uint64_t *r, const uint64_t *a, int n, volatile int *flag) {
    const uint64_t carry = add_row(r, a, n, a[0]);
    FOUR(FOUR(FOUR(FOUR(CLEAR))))
    return add_row(r, a, n, carry);
}
