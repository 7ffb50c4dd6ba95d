/* A product's two words pass through a vector register, as the register allocator may have them. */
/* { dg-do run } */
/* { dg-additional-options "-mavx2" } */
#include "check.h"

typedef uint64_t word_pair __attribute__((vector_size(16)));

static inline void product_by_pairs(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t t[6] = {0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            uint64_t high = t[i + 3];
            word_pair pair = {multiply_add(a[j], b[i], t[i + j], &high), 0};
            pair[1] = high;
            __asm__("" : "+x"(pair));
            t[i + j] = pair[0];
            t[i + 3] = pair[1];
        }
    copy_limbs(r, t, 6);
}

MARKED_AND_COPY(mul, product_by_pairs(r, a, b))

int main(void) {
    CHECK(mul, product_of(3, 3, 6));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
