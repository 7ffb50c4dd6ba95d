/* An atomic access that is spelled in assembly stays, and the product's stores stay before it. */
/* { dg-do compile } */
#include <dualcarry.h>

#include "../kernels/product.h"

uint64_t result[8], ready[4], count;

DUALCARRY void publish(const uint64_t *restrict a, const uint64_t *restrict b, long index) {
    product(result, a, 4, b, 4);
    __asm__ volatile("movq $1, %0 # releases" : "=m"(ready[index]) : : "memory");
}

DUALCARRY void acquire(const uint64_t *restrict a, const uint64_t *restrict b) {
    __asm__ volatile("movq %1, %0 # acquires" : "=r"(count) : "m"(ready[0]) : "memory");
    product(result, a, 4, b, 4);
}

DUALCARRY void tally(const uint64_t *restrict a, const uint64_t *restrict b) {
    product(result, a, 4, b, 4);
    __asm__ volatile("addq $1, %0 # in one step" : "+m"(count));
}

/* { dg-final { scan-assembler-times "# releases" 1 } } */
/* { dg-final { scan-assembler-times "# acquires" 1 } } */
/* { dg-final { scan-assembler-times "# in one step" 1 } } */
/* { dg-final { scan-rewritten 3 adox } } */
