/* Products whose multiplies and carries are short statements of inline assembly. */
#ifndef SPELLINGS_ASSEMBLY_H
#define SPELLINGS_ASSEMBLY_H

#include "shapes.h"

static inline uint64_t multiply_by_asm(uint64_t a, uint64_t b, uint64_t *high) {
    uint64_t low, upper;
    __asm__("mul{q}\t%3" : "=a"(low), "=d"(upper) : "%0"(a), "rm"(b) : "cc");
    *high = upper;
    return low;
}
FROM_PARTS(asm_mul, multiply_by_asm, add_and_compare)

static inline uint64_t asm_rows_step(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry) {
    uint64_t low, high;
    __asm__("{mulxq %3, %0, %1|mulx %1, %0, %3}" : "=r"(low), "=r"(high) : "d"(a), "rm"(b));
    __asm__("{addq %2,%0; adcq %3,%1|add %0,%2; adc %1,%3}"
            : "+&r"(low), "+r"(high)
            : "rm"(c), "i"(0)
            : "cc");
    __asm__("{addq %2,%0; adcq $0,%1|add %0,%2; adc %1,0}"
            : "+r"(low), "+r"(high)
            : "rm"(*carry)
            : "cc");
    *carry = high;
    return low;
}
BY_ROWS(asm_rows)

static inline void asm_columns_step(struct column *sum, uint64_t a, uint64_t b) {
    __asm__ volatile("{movq %[a], %%rax|mov rax, %[a]}\n\t"
                     "mul{q} %[b]\n\t"
                     "{addq %%rax, %[low]|add %[low], rax}\n\t"
                     "{adcq %%rdx, %[middle]|adc %[middle], rdx}\n\t"
                     "{adcq $0, %[high]|adc %[high], 0}\n\t"
                     : [low] "+r"(sum->low), [middle] "+r"(sum->middle), [high] "+r"(sum->high)
                     : [a] "rm"(a), [b] "rm"(b)
                     : "rax", "rdx", "cc");
}
BY_COLUMNS(asm_columns)

/* The carry goes into the flag by a subtraction, and comes out as a mask. */
static inline uint64_t add_by_asm(uint64_t a, uint64_t b, uint64_t *carry) {
    uint64_t mask = 0;
    __asm__("{subq %3, %1; adcq %2, %0; sbbq %1, %1|sub %1, %3; adc %0, %2; sbb %1, %1}"
            : "+&r"(a), "+&r"(mask)
            : "r"(b), "r"(*carry)
            : "cc");
    *carry = -mask;
    return a;
}
BY_CHAINS(asm_chains, multiply_by_asm, add_by_asm)

static inline uint64_t add_with_flag_output(uint64_t *sum, uint64_t addend) {
    unsigned char carry;
    uint64_t total = *sum;
    __asm__("{addq %2, %0|add %0, %2}" : "+r"(total), "=@ccc"(carry) : "r"(addend));
    *sum = total;
    return carry;
}
FROM_PARTS(asm_flag, multiply_by_asm, add_with_flag_output)

#define EACH_ASSEMBLY_SPELLING(X) X(asm_mul) X(asm_rows) X(asm_columns) X(asm_chains) X(asm_flag)

#endif
