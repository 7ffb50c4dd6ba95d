/* The test ahead of a block may read only lengths and addresses, so a nest that would need more of
 * `b` is not joined. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "check.h"

#define REDUCE(length) r[(length) + i] = addmul_1(r + i, m, length, r[i] * b)

ROW(not_all_ones, EACH(REDUCE(n); if (b == UINT64_MAX) return i); return 0)
ROW(two_values, EACH(REDUCE(n); if (b == 1) return i; r[i] = a[i]; if (b == 99) return 1); return 0)
ROW(sign, EACH(REDUCE(n); if ((int64_t)b < 0) r[n + i] ^= a[i]); return 0)
ROW(parity, if (n != 67) return 0; EACH(REDUCE(67); if (!(b & 1)) r[67 + i] ^= a[i]); return 0)

/* The low or the high bits of a length may hold something else. */
static inline uint64_t hide(uint64_t value) {
    __asm__("" : "+r"(value));
    return value;
}

ROW(
    packed, const size_t word = hide((n & ~(size_t)3) | (b & 3)); uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        uint64_t carry = 0;
        size_t j = 0;
        if (word < 4)
            break;
        do
            r[i + j] = multiply_add(a[j], m[i], r[i + j], &carry);
        while (++j != (word & ~(size_t)3));
        sum += carry;
    } return sum)

#define STEP() *to = multiply_add(*from++, m[i], *to, &carry), to++

ROW(
    packed_above, const size_t word = hide(n | b << 32); for (size_t i = 0; i < n; i++) {
        uint64_t carry = 0;
        uint64_t *to = r + i;
        const uint64_t *from = a;
        for (size_t left = word & 3; left; left--)
            STEP();
        for (uint32_t left = (uint32_t)word / 4; left; left--)
            STEP(), STEP(), STEP(), STEP();
        *to = carry;
    } return 0)

/* These two are joined. */
ROW(not_zero, EACH(REDUCE(n); if (b == 0) return i); return 0)
ROW(in_bits, const size_t limbs = (size_t)(int)hide(64 * n + b % 64) / 64;
    for (size_t i = 0; i < limbs; i++) REDUCE(limbs); return 0)

int main(void) {
    CHECK_NEST(not_all_ones, NULL);
    CHECK_NEST(two_values, NULL);
    CHECK_NEST(sign, NULL);
    CHECK_NEST(parity, NULL);
    CHECK_NEST(packed, NULL);
    CHECK_NEST(packed_above, NULL);
    CHECK_NEST(not_zero, NULL);
    CHECK_NEST(in_bits, NULL);
    return 0;
}

/* { dg-final { scan-file "*.not_zero.nest*.cut" {block with [1-9]} } } */
/* { dg-final { scan-file "*.in_bits.nest*.cut" {block with [1-9]} } } */
/* Where GCC masks the length of `packed` ahead of the nest, joining it tests no secret either. */
/* { dg-final { scan-file-times "*.{not_*,two_values,sign,parity,packed_above}.nest*.cut" {block
 * with [1-9]} 1 } } */
