/* Variables that only a debugger sees after the nest, which a block leaves on its own. */
/* { dg-do run } */
/* { dg-additional-options "-g -fplugin-arg-dualcarry-dump=." } */
#include "check.h"

ROW(
    unused_after, if (n == 0) return 0; size_t i = 0; uint64_t carry; do {
        size_t j = 0;
        carry = 0;
        do
            r[i + j] = multiply_add(a[j], m[i], r[i + j], &carry);
        while (++j < n);
        r[n + i] = carry;
    } while (++i < n);
    const uint64_t last = carry; const size_t rows = i; (void)last; (void)rows; return r[0] = b)

int main(void) {
    CHECK_NEST(unused_after, NULL);
    return 0;
}

/* { dg-final { scan-file-times "*.nest*.cut" {block with [1-9]} 1 } } */
