/* Word arithmetic in the spellings of real libraries, for random programs. Some are wrong as
 * mathematics, at least for a carry above 1, but none is undefined for any operand. */
#ifndef FUZZ_SPELLINGS_H
#define FUZZ_SPELLINGS_H

#include <stdalign.h>
#include <stdbool.h>
#include <string.h>

#include "call.h"

#define HELPER static inline word
#define LOW_HALF(x) ((word)(uint32_t)(x))

/* The low word of a * b; the high word goes to *high. */

HELPER mul_wide(word a, word b, word *high) {
    wide product = (wide)a * b;
    *high = (word)(product >> 64);
    return (word)product;
}

HELPER mul_twice(word a, word b, word *high) {
    *high = (word)(((wide)a * b) >> 64);
    return a * b;
}

HELPER mul_signed(word a, word b, word *high) {
    signed_wide product = (signed_wide)(int64_t)a * (int64_t)b;
    *high = (word)(product >> 64);
    return (word)product;
}

HELPER mul_halves(word a, word b, word *high) {
    word low = LOW_HALF(a) * LOW_HALF(b);
    word first = (a >> 32) * LOW_HALF(b) + (low >> 32);
    word second = LOW_HALF(a) * (b >> 32) + LOW_HALF(first);
    *high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
    return second << 32 | LOW_HALF(low);
}

HELPER mul_halves_compared(word a, word b, word *high) {
    word first = (a >> 32) * LOW_HALF(b);
    word middle = first + LOW_HALF(a) * (b >> 32);
    word low = LOW_HALF(a) * LOW_HALF(b) + (middle << 32);
    *high = (a >> 32) * (b >> 32) + ((word)(middle < first) << 32) + (middle >> 32) +
            (low < middle << 32);
    return low;
}

HELPER mul_halves_lossy(word a, word b, word *high) {
    word low = LOW_HALF(a) * LOW_HALF(b);
    word middle = (a >> 32) * LOW_HALF(b) + LOW_HALF(a) * (b >> 32) + (low >> 32);
    *high = (a >> 32) * (b >> 32) + (middle >> 32);
    return middle << 32 | LOW_HALF(low);
}

HELPER mul_asm(word a, word b, word *high) {
    word low;
    __asm__("{mulq %3|mul %3}" : "=a"(low), "=d"(*high) : "%0"(a), "rm"(b) : "cc");
    return low;
}

HELPER mul_asm_mulx(word a, word b, word *high) {
    word low;
    word upper;
    __asm__("mulx {%3, %0, %1|%1, %0, %3}" : "=r"(low), "=r"(upper) : "d"(a), "rm"(b));
    *high = upper;
    return low;
}

/* The low word of a + b + *carry; the rest goes to *carry. */

HELPER add_wide(word a, word b, word *carry) {
    wide sum = (wide)a + b + *carry;
    *carry = (word)(sum >> 64);
    return (word)sum;
}

HELPER add_compared(word a, word b, word *carry) {
    word first = a + *carry;
    word sum = first + b;
    *carry = (word)(first < a) + (sum < b);
    return sum;
}

HELPER add_either(word a, word b, word *carry) {
    word first = a + b;
    word sum = first + *carry;
    *carry = (first < a) | (sum < first);
    return sum;
}

HELPER add_branching(word a, word b, word *carry) {
    word out = 0;
    word sum = a + *carry;
    if (sum < a)
        out++;
    sum += b;
    if (sum < b)
        out++;
    *carry = out;
    return sum;
}

HELPER add_chosen(word a, word b, word *carry) {
    word sum = a + b + *carry;
    *carry = *carry ? sum <= a : sum < a;
    return sum;
}

HELPER add_lossy(word a, word b, word *carry) {
    word sum = a + b + *carry;
    *carry = sum < a;
    return sum;
}

HELPER add_overflow(word a, word b, word *carry) {
    word sum;
    word first = __builtin_add_overflow(a, b, &sum);
    *carry = first + __builtin_add_overflow(sum, *carry, &sum);
    return sum;
}

HELPER add_signed_overflow(word a, word b, word *carry) {
    int64_t sum;
    *carry = __builtin_add_overflow((int64_t)(a + *carry), (int64_t)b, &sum);
    return (word)sum;
}

/* _addcarry_u64, without the time that its header takes to read. */
HELPER add_intrinsic(word a, word b, word *carry) {
    unsigned long long sum;
    *carry = __builtin_ia32_addcarryx_u64((unsigned char)*carry, a, b, &sum);
    return sum;
}

HELPER add_builtin(word a, word b, word *carry) {
#if __has_builtin(__builtin_addcl)
    return __builtin_addcl(a, b, *carry, carry);
#else
    return add_either(a, b, carry);
#endif
}

HELPER add_top_bits(word a, word b, word *carry) {
    word sum = a + b + *carry;
    *carry = ((a & b) | ((a | b) & ~sum)) >> 63;
    return sum;
}

HELPER add_asm(word a, word b, word *carry) {
    word out = 0;
    __asm__("add {%2, %0|%0, %2}\n\tadc {$0, %1|%1, 0}" : "+&r"(a), "+r"(out) : "rme"(b) : "cc");
    __asm__("add {%2, %0|%0, %2}; adc {$0, %1|%1, 0}" : "+&r"(a), "+r"(out) : "r"(*carry) : "cc");
    *carry = out;
    return a;
}

HELPER add_asm_flag(word a, word b, word *carry) {
    bool first;
    bool second;
    __asm__("add {%2, %0|%0, %2}" : "+r"(a), "=@ccc"(first) : "r"(b));
    __asm__("add {%2, %0|%0, %2}" : "+r"(a), "=@ccc"(second) : "r"(*carry));
    *carry = (word)first + second;
    return a;
}

/* The low word of a - b - *borrow; what was borrowed goes to *borrow. */

HELPER sub_wide(word a, word b, word *borrow) {
    wide difference = (wide)a - b - *borrow;
    *borrow = (word)(difference >> 64) & 1;
    return (word)difference;
}

HELPER sub_signed(word a, word b, word *borrow) {
    signed_wide difference = (signed_wide)a - b - *borrow;
    *borrow = (uint8_t)(0 - (int8_t)(difference >> 64));
    return (word)difference;
}

HELPER sub_compared(word a, word b, word *borrow) {
    word first = a - b;
    word difference = first - *borrow;
    *borrow = (word)(a < b) + (difference > first);
    return difference;
}

HELPER sub_equal(word a, word b, word *borrow) {
    word difference = a - b - *borrow;
    *borrow = (a < b) | ((a == b) & *borrow);
    return difference;
}

HELPER sub_lossy(word a, word b, word *borrow) {
    b += *borrow;
    *borrow = a < b;
    return a - b;
}

HELPER sub_overflow(word a, word b, word *borrow) {
    word difference;
    word first = __builtin_sub_overflow(a, b, &difference);
    *borrow = first | __builtin_sub_overflow(difference, *borrow, &difference);
    return difference;
}

HELPER sub_intrinsic(word a, word b, word *borrow) {
    unsigned long long difference;
    *borrow = __builtin_ia32_sbb_u64((unsigned char)*borrow, a, b, &difference);
    return difference;
}

HELPER sub_top_bits(word a, word b, word *borrow) {
    word difference = a - b - *borrow;
    *borrow = ((~a & b) | (~(a ^ b) & difference)) >> 63;
    return difference;
}

HELPER sub_asm(word a, word b, word *borrow) {
    word mask;
    __asm__("sub {%2, %0|%0, %2}\n\tsbb %1, %1\n\tsub {%3, %0|%0, %3}\n\tsbb {$0, %1|%1, 0}"
            : "+&r"(a), "=&r"(mask)
            : "r"(b), "r"(*borrow)
            : "cc");
    *borrow = -mask;
    return a;
}

/* The low word of a * b + c + *carry; the high word goes to *carry. */

HELPER mac_wide(word a, word b, word c, word *carry) {
    wide sum = (wide)a * b + c + *carry;
    *carry = (word)(sum >> 64);
    return (word)sum;
}

HELPER mac_precise(word a, word b, word c, word *carry) {
#ifdef __BITINT_MAXWIDTH__
    unsigned _BitInt(192) sum = (unsigned _BitInt(192))((wide)a * b) + c + *carry;
    *carry = (word)(sum >> 64);
    return (word)sum;
#else
    return mac_wide(a, b, c, carry);
#endif
}

#define DEFINE_MAC(name, mul, add)                     \
    HELPER name(word a, word b, word c, word *carry) { \
        word high;                                     \
        word first = 0;                                \
        word second = 0;                               \
        word low = add(mul(a, b, &high), c, &first);   \
        low = add(low, *carry, &second);               \
        *carry = high + first + second;                \
        return low;                                    \
    }

/* `bit` chooses `one` or `zero`. Any other value gives some mixture. */

HELPER hide(word value) {
    __asm__("" : "+r"(value));
    return value;
}

HELPER choose_masked(word bit, word one, word zero) {
    return (one & -bit) | (zero & ~-bit);
}

HELPER choose_hidden(word bit, word one, word zero) {
    return (one & hide(-bit)) | (zero & hide(bit - 1));
}

HELPER choose_xor(word bit, word one, word zero) {
    return zero ^ ((one ^ zero) & -bit);
}

HELPER choose_product(word bit, word one, word zero) {
    return zero + (one - zero) * bit;
}

HELPER choose_ternary(word bit, word one, word zero) {
    return bit ? one : zero;
}

HELPER choose_asm(word bit, word one, word zero) {
    __asm__("test %1, %1\n\tcmovnz {%2, %0|%0, %2}" : "+r"(zero) : "r"(bit), "r"(one) : "cc");
    return zero;
}

static inline void set_through(int *place, int value) {
    *place = value;
}

#ifdef __cplusplus
__attribute__((noipa)) static void throw_if(bool condition, word thrown) {
    if (condition)
        throw thrown;
}
#endif

#endif
