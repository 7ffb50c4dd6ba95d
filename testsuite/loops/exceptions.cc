// Rows in C++: through intrinsics, with objects to destroy, and with bounds checks that throw.
// { dg-do run }
#include <x86intrin.h>

#include <stdexcept>

#include "check.h"

static size_t room, destroyed;

struct Scope {
    __attribute__((noinline)) ~Scope() {
        destroyed++;
    }
};

template <typename Limb> struct Span {
    Limb &at(size_t i) const {
        if (i >= size)
            throw std::out_of_range("limb");
        return limbs[i];
    }
    Limb *limbs;
    size_t size;
};

static inline uint64_t add(uint64_t x, uint64_t y, unsigned char &bit) {
    unsigned long long sum;
    bit = _addcarry_u64(bit, x, y, &sum);
    return sum;
}

static inline void step(uint64_t &r, uint64_t a, uint64_t b, uint64_t &carry) {
    const uint128_t product = (uint128_t)a * b;
    unsigned char first = 0, second = 0;
    const uint64_t low = add(product, r, first), high = add(product >> 64, 0, first);
    r = add(low, carry, second);
    carry = add(high, 0, second);
}

static inline void step_noexcept(uint64_t &r, uint64_t a, uint64_t b, uint64_t &carry) noexcept {
    step(r, a, b, carry);
}

ROW(promised, uint64_t carry = 0; EACH(step_noexcept(r[i], a[i], b, carry)); return carry)
ROW(scoped, const Scope scope; uint64_t carry = 0; EACH(step(r[i], a[i], b, carry)); return carry)
ROW(
    checked, uint64_t carry = 0; const Span<uint64_t> out = {r, room};
    const Span<const uint64_t> in = {a, n - n % 7 / 6}; destroyed = 0; try {
        const Scope scope;
        EACH(step(out.at(i), in.at(i), b, carry));
    } catch (const std::out_of_range &) { carry = ~carry; } return carry +
                                                                       destroyed)

int main() {
    check_row({"promised", promised, promised_copy, gmp_addmul_1, 1, 0});
    check_row({"scoped", scoped, scoped_copy, gmp_addmul_1, 1, 0});
    const subject throwing = {"checked", checked, checked_copy, nullptr, 1, 0};
    for (size_t n = 0; n <= LONGEST_SHORT; n++)
        for (room = 0; room <= n + 1; room++)
            check_length(&throwing, n, 1);
    return 0;
}

// { dg-final { scan-assembler-times "# dualcarry loop" 3 } }
