/* A row whose length is an argument, and one whose ends are. */
#include "../../kernels/words.h"

uint64_t row(uint64_t *r, const uint64_t *a, int n, uint64_t b) {
    return add_row(r, a, n, b);
}

uint64_t range(uint64_t *r, const uint64_t *a, int from, int to, uint64_t b) {
    uint64_t carry = 0;
    do
        r[from] = multiply_add(a[from], b, r[from], &carry);
    while (++from < to);
    return carry;
}

void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    __typeof__(row) *volatile by_length = row;
    __typeof__(range) *volatile by_ends = range;
    r[40] = by_length(r, a, (int)b[40] - 2, b[0]);
    r[41] = by_ends(r + 20, a, 1, (int)b[40], b[1]);
}
