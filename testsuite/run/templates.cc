/* C++: an operator template over std::array, marked itself and inlined into marked callers. */
/* { dg-do run } */
#include "../kernels/spellings/templates.h"
#include "check.h"

template <size_t N> DUALCARRY Number<2 * N> times(const Number<N> &a, const Number<N> &b) {
    return a * b;
}

template <size_t N> static void by_value(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    Number<N> x, y;
    copy_limbs(x.limbs.data(), a, N);
    copy_limbs(y.limbs.data(), b, N);
    copy_limbs(r, times(x, y).limbs.data(), 2 * N);
}

MARKED_AND_COPY(mul3, template_product<3>(r, a, b))
MARKED_AND_COPY(mul6, template_product<6>(r, a, b))

int main() {
    CHECK_AGAINST_GMP(by_value<4>, product_of(4, 4, 8));
    CHECK_AGAINST_GMP(by_value<6>, product_of(6, 6, 12));
    CHECK(mul3, product_of(3, 3, 6));
    CHECK(mul6, product_of(6, 6, 12));
    return 0;
}

/* { dg-final { scan-rewritten 4 adox } } */
