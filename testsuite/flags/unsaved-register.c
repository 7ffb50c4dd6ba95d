/* GCC's prologue aborts if new code gives it another register to save once the frame is laid out.
 */
#include <dualcarry.h>

#include "../kernels/product.h"

/* GCC's code leaves one of these registers unused, and only the text of the asm names it. */
#define READS(name)                                                                  \
    DUALCARRY void reads_##name(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        uint64_t word;                                                               \
        __asm__ volatile("" : : : "memory", "rbx");                                  \
        product(r, a, 2, b, 2);                                                      \
        __asm__("movq %%" #name ", %0" : "=r"(word));                                \
        r[4] = word;                                                                 \
    }
READS(rbp)
READS(r12)
READS(r15)
