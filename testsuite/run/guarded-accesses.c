/* An access that a branch guards is not made when the branch is not taken. */
/* { dg-do run } */
#include <sys/mman.h>

#include "../kernels/product.h"
#include "check.h"

DUALCARRY void load_if(uint64_t *r, const uint64_t *a, const uint64_t *extra) {
    uint64_t t[8];
    product(t, a, 4, a + 4, 4);
    if (t[7])
        t[0] += *extra;
    copy_limbs(r, t, 8);
}

/* The word may be read, but not written. */
DUALCARRY void store_if(uint64_t *r, const uint64_t *a, uint64_t *extra) {
    uint64_t t[8];
    product(t, a, 4, a + 4, 4);
    t[0] += *extra;
    if (t[7])
        *extra = t[0];
    copy_limbs(r, t, 8);
}

int main(void) {
    uint64_t *unreadable = mmap(NULL, 8, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint64_t *read_only = mmap(NULL, 8, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(unreadable != MAP_FAILED && read_only != MAP_FAILED);
    uint64_t small[8] = {3, 0, 0, 0, 5, 0, 0, 0};
    uint64_t large[8] = {3, 0, 0, UINT64_MAX, 5, 0, 0, UINT64_MAX};
    uint64_t r[8];
    uint64_t extra = 100;

    load_if(r, small, unreadable);
    REQUIRE(r[0] == 15);
    load_if(r, large, &extra);
    REQUIRE(r[0] == 115);
    store_if(r, small, read_only);
    REQUIRE(r[0] == 15);
    store_if(r, large, &extra);
    REQUIRE(r[0] == 115 && extra == 115);
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
