/* C++: a product as an operator template over std::array, with helpers that return structs. */
#ifndef SPELLINGS_TEMPLATES_H
#define SPELLINGS_TEMPLATES_H

#include <array>
#include <stddef.h>

#include "../words.h"

struct Wide {
    uint64_t low, high;
};

static inline Wide fused_multiply(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    uint128_t sum = static_cast<uint128_t>(a) * b + c + d;
    return {static_cast<uint64_t>(sum), static_cast<uint64_t>(sum >> 64)};
}

template <size_t N> struct Number { std::array<uint64_t, N> limbs; };

template <size_t M, size_t N>
inline Number<M + N> operator*(const Number<M> &a, const Number<N> &b) {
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

template <size_t N>
inline void template_product(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    Number<N> x, y;
    copy_limbs(x.limbs.data(), a, N);
    copy_limbs(y.limbs.data(), b, N);
    copy_limbs(r, (x * y).limbs.data(), 2 * N);
}

#endif
