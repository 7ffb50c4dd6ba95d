/* Rows whose carry lives elsewhere than in a word that starts at zero. */
/* { dg-do run } */
#include <immintrin.h>

#include "check.h"

ROW(carry_in, uint64_t carry = ~b; EACH(r[i] = multiply_add(a[i], b, r[i], &carry)) return carry)

ROW(shifted_after, uint128_t sum = 0;
    EACH(sum += (uint128_t)a[i] * b + r[i]; r[i] = (uint64_t)sum; sum >>= 64) return (uint64_t)sum)

ROW(shifted_before, uint128_t sum = 0; EACH(sum = (sum >> 64) + (uint128_t)a[i] * b + r[i];
                                            r[i] = (uint64_t)sum) return (uint64_t)(sum >> 64))

ROW(last_digit, uint64_t carry = 0, low = 0;
    EACH(r[i] = low = multiply_add(a[i], b, r[i], &carry)) return carry ^ low)

ROW(wide_borrow, uint64_t borrow = 0;
    EACH(uint128_t t = (uint128_t)r[i] - (uint128_t)a[i] * b - borrow; r[i] = (uint64_t)t;
         borrow = -(uint64_t)(t >> 64)) return borrow)

ROW(two_borrows, uint64_t borrow = 0;
    EACH(uint128_t p = (uint128_t)a[i] * b; uint64_t x = r[i], y = x - borrow;
         borrow = (uint64_t)(p >> 64) + (x < borrow) + (y < (uint64_t)p);
         r[i] = y - (uint64_t)p) return borrow)

ROW(intrinsics, unsigned long long carry = 0;
    EACH(unsigned long long high, low = _mulx_u64(a[i], b, &high);
         _addcarry_u64(_addcarry_u64(0, low, carry, &low), high, 0, &high);
         _addcarry_u64(_addcarry_u64(0, low, r[i], &low), high, 0, &carry);
         r[i] = low) return carry)

ROW(into_memory, uint64_t carry = 0; EACH(uint64_t low, high; __asm__("mulq %3"
                                                                      : "=a"(low), "=d"(high)
                                                                      : "a"(b), "m"(a[i])
                                                                      : "cc");
                                          __asm__("addq %2,%0; adcq %3,%1"
                                                  : "+r"(carry), "+d"(high)
                                                  : "a"(low), "g"(0)
                                                  : "cc");
                                          __asm__("addq %2,%0; adcq %3,%1"
                                                  : "+m"(r[i]), "+d"(high)
                                                  : "r"(carry), "g"(0)
                                                  : "cc");
                                          carry = high) return carry)

ROW(mul_with_a_bit, unsigned long long high = 0, low; unsigned char carry = 0;
    EACH(uint64_t previous = high;
         carry = _addcarry_u64(carry, _mulx_u64(a[i], b, &high), previous, &low);
         r[i] = low) return high +
    carry)

ROW(addend_first, unsigned long long high = 0, low; unsigned char first = 0, second = 0;
    EACH(uint64_t previous = high;
         first = _addcarryx_u64(first, _mulx_u64(a[i], b, &high), r[i], &low);
         second = _addcarryx_u64(second, low, previous, (unsigned long long *)&r[i])) return high +
    first + second)

ROW(product_last, uint64_t high = 0, bit = 0;
    EACH(uint64_t sum = add_carry(r[i], high, &bit); high = 0;
         r[i] = multiply_add(a[i], b, sum, &high)) return high +
    bit)

ROW(borrow_bit, uint64_t high = 0, borrow = 0;
    EACH(r[i] = subtract_borrow(r[i], multiply_add(a[i], b, 0, &high), &borrow)) return high +
    borrow)

ROW(by_ten, uint64_t carry = b; EACH(r[i] = multiply_add(a[i], 10, 0, &carry)) return carry)

ROW(by_half_word, uint64_t carry = 0; uint32_t half = (uint32_t)b;
    EACH(r[i] = multiply_add(a[i], half, r[i], &carry)) return carry)

ROW(three_arrays, uint64_t carry = 0; EACH(r[i] = multiply_add(a[i], b, m[i], &carry)) return carry)

ROW(two_multipliers, uint64_t first = 0, second = 0;
    EACH(r[i] = multiply_add(m[i], ~b, multiply_add(a[i], b, 0, &first), &second)) return first ^
    second)

int main(void) {
    CHECK_ROW(carry_in, NULL);
    CHECK_ROW(shifted_after, gmp_addmul_1);
    CHECK_ROW(shifted_before, gmp_addmul_1);
    CHECK_ROW(last_digit, NULL);
    CHECK_ROW(wide_borrow, gmp_submul_1);
    CHECK_ROW(two_borrows, gmp_submul_1);
    CHECK_ROW(intrinsics, gmp_addmul_1);
    CHECK_ROW(into_memory, gmp_addmul_1);
    CHECK_ROW(mul_with_a_bit, gmp_mul_1);
    CHECK_ROW(addend_first, gmp_addmul_1);
    CHECK_ROW(product_last, gmp_addmul_1);
    CHECK_ROW(borrow_bit, gmp_submul_1);
    CHECK_ROW(by_ten, NULL);
    CHECK_ROW(by_half_word, NULL);
    CHECK_ROW(three_arrays, NULL);
    CHECK_ROW(two_multipliers, NULL);
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 16 } } */
