/* Two carry chains that the source spells out, with a bit each and no carry word. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "../kernels/spellings/all.h"
#include "check.h"

#define TWO_CHAINS(name, ...) \
    ROW(name, uint64_t lows = b & 1, highs = b >> 63; __VA_ARGS__; return 2 * highs + lows)

#define PRODUCT(x)                              \
    const uint128_t product = (uint128_t)(x)*b; \
    const uint64_t low = (uint64_t)product, high = (uint64_t)(product >> 64)

#define LINK(add, at)                                 \
    {                                                 \
        PRODUCT(a[at]);                               \
        r[at] = add(r[at], low, &lows);               \
        r[(at) + 1] = add(r[(at) + 1], high, &highs); \
    }

TWO_CHAINS(upwards, EACH(LINK(add_by_addcarry, i)))
TWO_CHAINS(by_wide_sums, EACH(LINK(add_carry, i)))
TWO_CHAINS(by_twos, for (size_t i = 0; i < n / 2;
                         i++){LINK(add_by_addcarry, 2 * i) LINK(add_by_addcarry, 2 * i + 1)})
TWO_CHAINS(
    downwards, for (size_t i = n; i-- > 0;) {
        PRODUCT(a[i]);
        r[i + 1] = add_by_addcarry(low, r[i + 1], &lows);
        r[i] = add_by_addcarry(high, r[i], &highs);
    })
TWO_CHAINS(high_first, EACH(PRODUCT(a[i]); r[i + 1] = add_by_addcarry(r[i + 1], high, &highs);
                            r[i] = add_by_addcarry(r[i], low, &lows)))
TWO_CHAINS(three_arrays,
           EACH(r[i] = add_by_addcarry(add_by_addcarry(a[i], m[i], &lows), r[i], &highs)))

int main(void) {
    CHECK_WIDE(upwards, NULL, 1, 1);
    CHECK_WIDE(by_wide_sums, NULL, 1, 1);
    CHECK_WIDE(by_twos, NULL, 1, 1);
    CHECK_WIDE(downwards, NULL, 1, 1);
    CHECK_WIDE(high_first, NULL, 1, 1);
    CHECK_ROW(three_arrays, NULL);
    return 0;
}

/* { dg-final { scan-file-times "*.loop?.listing" {# two-chain row} 6 } } */
/* { dg-final { scan-assembler-times "# dualcarry loop" 6 } } */
