/* What an asm statement leaves in a register for a later one, unknown to GCC, is still there. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

static inline void from_the_region(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 4, b, 4);
    __asm__ volatile("movq %0, %%r11; addq $5, %%r11" : : "r"(r[3]) : "r11", "memory");
    r[9]++;
    __asm__ volatile("bswapq %%r11; movq %%r11, %0" : "=m"(r[8]) : : "r11", "memory");
}

static inline void to_an_implicit_operand(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 4, b, 4);
    __asm__ volatile("movq %0, %%rdx; addq $5, %%rdx" : : "r"(r[3]) : "rdx", "memory");
    r[9]++;
    __asm__ volatile("mulx %0, %%r10, %%r11; rol %%r11; mov %%r11, %0"
                     : "+m"(r[0])
                     :
                     : "r10", "r11", "rdx", "memory");
}

MARKED_AND_COPY(from, from_the_region(r, a, b))
MARKED_AND_COPY(implicit, to_an_implicit_operand(r, a, b))

int main(void) {
    CHECK_AGAINST_COPY(from);
    CHECK_AGAINST_COPY(implicit);
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
