/* Spill slots that lie more than a gigabyte from the frame pointer are not taken for free words. */
/* { dg-do run } */
/* { dg-additional-options "-fno-omit-frame-pointer -fno-stack-clash-protection" } */
/* { dg-additional-options "-fplugin-arg-dualcarry-quiet" } */
#include <sys/mman.h>
#include <ucontext.h>

#include "../kernels/product.h"
#include "check.h"

static inline void below_a_large_array(uint64_t *r, const uint64_t *a, int m, const uint64_t *b,
                                       int n) {
    char array[5 << 28];
    __asm__ volatile("" : : "r"(array) : "memory");
    product(r, a, m, b, n);
}

MARKED_AND_COPY(with_spills, below_a_large_array(r, a, 6, b, 6))
MARKED_AND_COPY(in_registers, below_a_large_array(r, a, 3, b, 2))

static void compare(void) {
    CHECK_AGAINST_COPY(with_spills);
    CHECK_AGAINST_COPY(in_registers);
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
