/* A row is found whatever counts its trips, and whichever way. */
/* { dg-do run } */
#include "check.h"

#define STEP(at) r[at] = multiply_add(a[at], b, r[at], &carry)
#define BUMP (STEP(0), r++, a++)
#define COUNTED(name, ...) ROW(name, uint64_t carry = 0; __VA_ARGS__; return carry)

COUNTED(by_int, for (int i = 0; i < (int)n; i++) STEP(i))
COUNTED(by_unsigned, for (unsigned i = 0; i != (unsigned)n; i++) STEP(i))
COUNTED(by_short, for (short i = 0; i < (short)n; i++) STEP(i))
COUNTED(by_narrower, for (unsigned i = 0; i < n; i++) STEP(i))
COUNTED(by_narrowest, for (uint16_t i = 0; i < (int)n; i++) STEP(i))
COUNTED(inclusive, for (unsigned i = 1; i <= (unsigned)n; i++) STEP(i - 1))
COUNTED(from_below, r += n; a += n; for (long i = -(long)n; i < 0; i++) STEP(i))
COUNTED(to_the_end, for (const uint64_t *end = a + n; a != end;) BUMP)
COUNTED(below_the_end, for (uint64_t *end = r + n; r < end;) BUMP)
COUNTED(down_by_int, for (int left = (int)n; left > 0; left--) BUMP)
COUNTED(down_in_the_test, for (int left = (int)n; --left >= 0;) BUMP)
COUNTED(at_least_once, if (n) do BUMP; while (--n))
COUNTED(indexed_from_the_top, for (unsigned left = (unsigned)n; left; left--) STEP(n - left))

/* The test drops the counter's low bits. */
COUNTED(by_mask, for (int left = (int)n; left & ~1; left -= 2) BUMP, BUMP)
COUNTED(by_shift, for (size_t left = n; left >> 1; left -= 2) BUMP, BUMP)
COUNTED(by_signed_shift, for (long left = (long)n; left >> 2 != 0; left--) BUMP)

/* The most significant word comes first. */
COUNTED(descending, for (int i = (int)n - 1; i >= 0; i--) STEP(i))
COUNTED(descending_unsigned, for (unsigned i = (unsigned)n; i-- > 0;) STEP(i))

/* The index is worked out from a counter that might wrap. */
COUNTED(mirrored, const int8_t last = (int8_t)(n % 100 - 1);
        for (int8_t i = 0; i <= last; i++) STEP(last - i))

/* What follows the loop needs its counter and its pointers. */
COUNTED(leaves_counters, const uint64_t *start = a; size_t i = 0; for (; i + 1 < n; i++) BUMP;
        carry ^= i * 3 + (size_t)(a - start) + (n ? *r : 0))

/* An index that really wraps goes through GCC's own copy of the loop. */
COUNTED(wrapping, if (n >= 256) for (unsigned i = 0; i < (unsigned)n; i++) STEP((uint8_t)(i + b)))

int main(void) {
    CHECK_ROW(by_int, gmp_addmul_1);
    CHECK_ROW(by_unsigned, gmp_addmul_1);
    CHECK_ROW(by_short, gmp_addmul_1);
    CHECK_ROW(by_narrower, gmp_addmul_1);
    CHECK_ROW(by_narrowest, gmp_addmul_1);
    CHECK_ROW(inclusive, gmp_addmul_1);
    CHECK_ROW(from_below, gmp_addmul_1);
    CHECK_ROW(to_the_end, gmp_addmul_1);
    CHECK_ROW(below_the_end, gmp_addmul_1);
    CHECK_ROW(down_by_int, gmp_addmul_1);
    CHECK_ROW(down_in_the_test, gmp_addmul_1);
    CHECK_ROW(at_least_once, gmp_addmul_1);
    CHECK_ROW(indexed_from_the_top, gmp_addmul_1);
    CHECK_ROW(by_mask, NULL);
    CHECK_ROW(by_shift, NULL);
    CHECK_ROW(by_signed_shift, NULL);
    CHECK_ROW(descending, NULL);
    CHECK_ROW(descending_unsigned, NULL);
    CHECK_ROW(mirrored, NULL);
    CHECK_ROW(leaves_counters, NULL);
    CHECK_ROW(wrapping, NULL);
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 21 } } */
