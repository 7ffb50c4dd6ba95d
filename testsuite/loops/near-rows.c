/* Loops that look like rows but are not. Rewritten or kept, they must give the source's result. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet" } */
#include "check.h"

ROW(cross_difference, uint64_t first = 0, second = 0;
    EACH(uint64_t x = multiply_add(a[i], b, 0, &first), y = multiply_add(m[i], ~b, 0, &second);
         second += x < y; r[i] = x - y) return first ^
    second)

ROW(two_rows, uint64_t first = 0, second = 0, previous = 0;
    EACH(uint64_t x = a[i]; uint64_t low = multiply_add(x, b, r[i], &first);
         r[i] = multiply_add(previous, ~b, low, &second); previous = x) return first ^
    second)

/* The carry of this one overflows its word, and the new code must lose what the source loses. */
ROW(lost_carry, uint64_t carry = 0;
    EACH(uint128_t sum = (uint128_t)a[i] * b + r[i] + m[i] + carry; r[i] = (uint64_t)sum;
         carry = (uint64_t)(sum >> 64)) return carry)

ROW(carry_used_twice, uint64_t carry = 0;
    EACH(uint64_t old = carry; r[i] = multiply_add(a[i], b, r[i], &carry) ^ old) return carry)

ROW(carry_in_memory, if (n) EACH(r[i] = multiply_add(a[i], b, r[i], &r[n - 1])) return 0)

ROW(signed_factor, __int128 sum = 0; EACH(sum += (__int128)(int64_t)a[i] * (int32_t)b + r[i];
                                          r[i] = (uint64_t)sum; sum >>= 64) return (uint64_t)sum)

ROW(radix_52, uint128_t sum = 0;
    EACH(sum += (uint128_t)(a[i] >> 12) * (b >> 12) + r[i]; r[i] = (uint64_t)sum << 12 >> 12;
         sum >>= 52) return (uint64_t)sum)

ROW(counter_as_factor, uint64_t carry = 0;
    EACH(r[i] = multiply_add(a[i], i, b, &carry)) return carry)

ROW(narrow_result, uint64_t carry = 0;
    EACH(uint32_t low = (uint32_t)multiply_add(a[i], b, 0, &carry);
         memcpy(r + i, &low, sizeof low)) return carry)

ROW(dot_product, uint128_t sum = b;
    EACH(sum += (uint128_t)a[i] * m[i]) return (uint64_t)(sum ^ sum >> 64))

int main(void) {
    CHECK_ROW(cross_difference, NULL);
    CHECK_ROW(two_rows, NULL);
    CHECK_ROW(lost_carry, NULL);
    CHECK_ROW(carry_used_twice, NULL);
    CHECK_ROW(carry_in_memory, NULL);
    CHECK_ROW(signed_factor, NULL);
    CHECK_ROW(radix_52, NULL);
    CHECK_ROW(counter_as_factor, NULL);
    CHECK_ROW(narrow_result, NULL);
    CHECK_ROW(dot_product, NULL);
    return 0;
}

/* { dg-final { rewritten narrow_result dot_product } } */
/* { dg-final { scan-rewritten 2 "dualcarry loop" } } */
/* The loops of these are no faster, not proved or not recognised. Move one up when that changes. */
/* { dg-final { kept cross_difference two_rows lost_carry carry_used_twice carry_in_memory } } */
/* { dg-final { kept signed_factor radix_52 counter_as_factor } } */
