/* A volatile asm that is there for its effect stays, in a region and in a loop. */
/* { dg-do compile } */
/* { dg-additional-options "-w" } */
#include <dualcarry.h>

#include "../kernels/product.h"
#include "../kernels/rows.h"

#define BOTH(name, ...)                                                                        \
    DUALCARRY void name(uint64_t *restrict r, const uint64_t *a, const uint64_t *table) {      \
        uint64_t x = a[0], y = a[1];                                                           \
        product(r, a, 4, table, 4);                                                            \
        __VA_ARGS__;                                                                           \
    }                                                                                          \
    DUALCARRY void name##_row(uint64_t *r, const uint64_t *a, const uint64_t *table, long n) { \
        uint64_t carry = 0;                                                                    \
        for (long i = 0; i < n; i++, table++) {                                                \
            uint64_t x = a[i], y = a[i];                                                       \
            r[i] = multiply_add(a[i], n, r[i], &carry);                                        \
            __VA_ARGS__;                                                                       \
        }                                                                                      \
    }

BOTH(wipe, __asm__ volatile("xorl %%eax, %%eax; xorl %%r11d, %%r11d # wipes" ::: "rax", "r11"))
BOTH(touch, __asm__ volatile("orq %1, %0 # touches" : "+r"(x) : "m"(*table)))
BOTH(touch_with_carry, __asm__ volatile("addq %2, %0; adcq $0, %1 # sums"
                                        : "+r"(x), "+r"(y)
                                        : "m"(*table)))
BOTH(delay, __asm__ volatile("mulq %1 # delays" : "+a"(x), "+d"(y)))
BOTH(multiply_and_wipe, __asm__ volatile("mulq %1; xorl %%r11d, %%r11d # tidies"
                                         : "+a"(x), "+d"(y)
                                         :
                                         : "r11");
     r[-1] += x + y)

DUALCARRY void arithmetic(uint64_t *restrict r, const uint64_t *a, uint64_t x, uint64_t y) {
    product(r, a, 4, a + 4, 4);
    __asm__ volatile("mulq %1 # joins" : "+a"(x), "+d"(y));
    r[8] = x ^ y;
}

/* { dg-final { scan-assembler-times "# wipes" 2 } } */
/* { dg-final { scan-assembler-times "# touches" 2 } } */
/* { dg-final { scan-assembler-times "# sums" 2 } } */
/* { dg-final { scan-assembler-times "# delays" 2 } } */
/* { dg-final { scan-assembler-times "# tidies" 2 } } */
/* { dg-final { scan-assembler-not "# joins" } } */
/* { dg-final { scan-rewritten 6 adox } } */
