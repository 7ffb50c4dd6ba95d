/* A multiply between two calls, with a value and the pointers live across all three. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

__attribute__((noipa)) static uint64_t load(uint64_t *x, const uint64_t *a) {
    copy_limbs(x, a, 4);
    return ~a[0];
}

__attribute__((noipa)) static void store(uint64_t *r, const uint64_t *t, const uint64_t *x,
                                         uint64_t token) {
    REQUIRE(token == ~x[0]);
    copy_limbs(r, t, 8);
}

static inline void load_multiply_store(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t x[4];
    uint64_t t[8];
    uint64_t token = load(x, a);
    product(t, x, 4, b, 4);
    store(r, t, x, token);
}

MARKED_AND_COPY(mul, load_multiply_store(r, a, b))

int main(void) {
    CHECK(mul, product_of(4, 4, 8));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
