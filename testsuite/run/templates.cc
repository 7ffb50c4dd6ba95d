/* C++: a marked operator template over std::array, with helpers that return structs. */
/* { dg-do run } */
#include <array>

#include "check.h"

struct Wide {
    uint64_t low, high;
};

static Wide fused_multiply(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    uint128_t sum = static_cast<uint128_t>(a) * b + c + d;
    return {static_cast<uint64_t>(sum), static_cast<uint64_t>(sum >> 64)};
}

template <size_t N> struct Number { std::array<uint64_t, N> limbs; };

template <size_t M, size_t N>
DUALCARRY Number<M + N> operator*(const Number<M> &a, const Number<N> &b) {
    Number<M + N> r{};
    for (size_t i = 0; i < N; i++) {
        Wide step{};
        for (size_t j = 0; j < M; j++) {
            step = fused_multiply(a.limbs[j], b.limbs[i], r.limbs[i + j], step.high);
            r.limbs[i + j] = step.low;
        }
        r.limbs[i + M] = step.high;
    }
    return r;
}

template <size_t N> static void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    Number<N> x, y;
    copy_limbs(x.limbs.data(), a, N);
    copy_limbs(y.limbs.data(), b, N);
    copy_limbs(r, (x * y).limbs.data(), 2 * N);
}

int main() {
    CHECK_AGAINST_GMP(mul<4>, product_of(4, 4, 8));
    CHECK_AGAINST_GMP(mul<6>, product_of(6, 6, 12));
    return 0;
}

/* { dg-final { scan-rewritten 2 adox } } */
