/* Inline assembly with addresses, named registers and conditional moves joins the region. What is
 * not understood, or hands its carry to the next statement, stays as it is. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

static inline void add_through_pointers(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[8];
    product(t, a, 4, b, 4);
    __asm__ volatile("movq (%2), %%r8   # joins\n\t"
                     "ADDQ %%r8, %0; adc 0x8(%2), %1\n\t"
                     "movl $0, %%eax; setc %%al; movq %%rax, 64(%3)"
                     : "+&r"(t[0]), "+&r"(t[1])
                     : "r"(a), "r"(r)
                     : "rax", "r8", "cc", "memory");
    copy_limbs(r, t, 8);
}

static inline void select_by_borrow(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[8];
    product(t, a, 4, b, 4);
    __asm__("cmpq %3, %2 # joins\n\t sbbq $-5, %0; cmovncq %2, %1; xorl %k2, %k2; adcq $7, %2"
            : "+&r"(t[5]), "+&r"(t[6]), "+&r"(t[7])
            : "rm"(t[0])
            : "cc");
    copy_limbs(r, t, 8);
}

static inline void with_other_instruction(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[8];
    product(t, a, 4, b, 4);
    __asm__("addq %1, %0; bswapq %0 # stays" : "+r"(t[7]) : "r"(t[6]) : "cc");
    copy_limbs(r, t, 8);
}

static inline void with_carry_handed_on(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[8];
    product(t, a, 4, b, 4);
    __asm__ volatile("" : "+r"(t[4]), "+r"(t[5]), "+r"(t[6]), "+r"(t[7]));
    __asm__ volatile("addq %1, %0 # hands on" : "+r"(t[4]) : "r"(t[6]));
    __asm__ volatile("adcq %1, %0 # takes over" : "+r"(t[5]) : "r"(t[7]));
    copy_limbs(r, t, 8);
}

MARKED_AND_COPY(pointers, add_through_pointers(r, a, b))
MARKED_AND_COPY(selects, select_by_borrow(r, a, b))
MARKED_AND_COPY(other, with_other_instruction(r, a, b))
MARKED_AND_COPY(handed_on, with_carry_handed_on(r, a, b))

int main(void) {
    CHECK_AGAINST_COPY(pointers);
    CHECK_AGAINST_COPY(selects);
    CHECK_AGAINST_COPY(other);
    CHECK_AGAINST_COPY(handed_on);
    return 0;
}

/* Each statement stands once in a copy, and once more if the marked function has kept it. */
/* { dg-final { scan-assembler-times "# joins" 2 } } */
/* { dg-final { scan-assembler-times "# stays" 2 } } */
/* { dg-final { scan-assembler-times "# hands on" 2 } } */
/* { dg-final { scan-rewritten 4 adox } } */
