/* When either function reaches the rewrite, GCC has written a string and a warning for it. */
#include "../kernels/product.h"
#include "../run/check.h"

#ifdef UNMARKED
#undef DUALCARRY
#define DUALCARRY
#endif

__attribute__((noipa, warning("once a call"))) static void mention(const char *text) {
    REQUIRE(*text);
}

static inline void row_and_product(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    r[8] = add_row(r, a, (int)(b[0] % 8), b[1]);
    product(r + 9, a, 3, b, 3);
}

MARKED_AND_COPY(first, mention("one"), row_and_product(r, a, b))
MARKED_AND_COPY(second, mention("two"), row_and_product(r, b, a))

int main(void) {
    CHECK_AGAINST_COPY(first);
    CHECK_AGAINST_COPY(second);
    return 0;
}
