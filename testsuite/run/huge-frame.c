/* Spill slots that lie more than a gigabyte from the frame pointer are not taken for free words. */
/* { dg-do run } */
/* { dg-additional-options "-fno-omit-frame-pointer -fno-stack-clash-protection" } */
#include <sys/mman.h>
#include <ucontext.h>

#include "../kernels/product.h"
#include "check.h"

static inline void below_a_large_array(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    char array[5 << 28];
    __asm__ volatile("" : : "r"(array) : "memory");
    product(r, a, 6, b, 6);
}

/* The row needs no slots, so it is rewritten with every GCC. */
MARKED_AND_COPY(products, r[12] = add_row(r + 13, a, (int)(b[0] % 8), b[1]),
                below_a_large_array(r, a, b))

static void compare(void) {
    CHECK_AGAINST_COPY(products);
}

int main(void) {
    const size_t size = 6 << 28;
    ucontext_t caller;
    ucontext_t callee;
    REQUIRE(getcontext(&callee) == 0);
    callee.uc_stack.ss_sp = mmap(NULL, size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(callee.uc_stack.ss_sp != MAP_FAILED);
    callee.uc_stack.ss_size = size;
    callee.uc_link = &caller;
    makecontext(&callee, compare, 0);
    REQUIRE(swapcontext(&caller, &callee) == 0);
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
