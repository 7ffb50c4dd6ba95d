/* In place of the example's limbs.h: a row in inline assembly, as libraries have it for x86-64.
 * With ASM_LOOP the whole loop is one statement, and otherwise each product is. */
#define limbs_addmul portable_limbs_addmul
#include "../../../docs/example/limbs.h"
#undef limbs_addmul

// NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes r.
static inline uint64_t limbs_addmul(uint64_t *r, const uint64_t *a, uint64_t word, int n) {
    uint64_t carry = 0;
#ifdef ASM_LOOP
    __asm__ volatile("1: movq (%[a]), %%rax; mulq %[word];"
                     "addq %[carry], %%rax; adcq $0, %%rdx;"
                     "addq %%rax, (%[r]); adcq $0, %%rdx; movq %%rdx, %[carry];"
                     "addq $8, %[a]; addq $8, %[r]; decl %[n]; jnz 1b"
                     : [carry] "+&r"(carry), [r] "+&r"(r), [a] "+&r"(a), [n] "+&r"(n)
                     : [word] "r"(word)
                     : "rax", "rdx", "cc", "memory");
#else
    for (int i = 0; i < n; i++) {
        uint64_t low = a[i];
        uint64_t high;
        __asm__("mulq %[word]; addq %[carry], %[low]; adcq $0, %[high];"
                "addq %[old], %[low]; adcq $0, %[high]"
                : [low] "+&a"(low), [high] "=&d"(high)
                : [word] "r"(word), [carry] "r"(carry), [old] "rm"(r[i])
                : "cc");
        r[i] = low;
        carry = high;
    }
#endif
    return carry;
}
