// A dispatcher passes on every kind of argument and result, on both paths.
// { dg-do run }
// { dg-additional-options "-fplugin-arg-dualcarry-hook=use_adx -fchecking=2 -g -Wall -Wextra" }
#include "../kernels/product.h"
#include "../run/check.h"

extern "C" {
int use_adx;
}

struct Pair {
    uint64_t limbs[2];
};
struct Four {
    uint64_t limbs[4];
};
struct Tracked {
    Tracked() : self(this) {}
    Tracked(const Tracked &other) : self(this), value(other.value) {}
    const Tracked *self;
    Four value = {};
};

DUALCARRY Pair in_registers(Pair a, Pair b) {
    uint64_t t[4];
    product(t, a.limbs, 2, b.limbs, 2);
    return {{t[1], t[3]}};
}

DUALCARRY Four in_memory(Four a, signed char skip, double, Four b) {
    Four r;
    low_half(r.limbs, a.limbs, b.limbs, 4);
    r.limbs[0] += skip;
    return r;
}

DUALCARRY Tracked by_reference(Tracked a, uint64_t addressed) {
    Tracked r;
    low_half(r.value.limbs, a.value.limbs, a.value.limbs, 4);
    copy_limbs(r.value.limbs, &addressed, 1);
    if (a.self != &a || addressed == 0)
        throw 7;
    return r;
}

int main() {
    for (int i = 0; i < 2000; i++) {
        use_adx = i % 2;
        Four a, b;
        uint64_t t[8];
        fill_operand(a.limbs, 4);
        fill_operand(b.limbs, 4);

        const Pair pair = in_registers({{a.limbs[0], a.limbs[1]}}, {{b.limbs[0], b.limbs[1]}});
        mpn_mul_n(t, a.limbs, b.limbs, 2);
        REQUIRE(pair.limbs[0] == t[1] && pair.limbs[1] == t[3]);

        const Four low = in_memory(a, -3, 0.5, b);
        mpn_mul_n(t, a.limbs, b.limbs, 4);
        t[0] -= 3;
        REQUIRE(mpn_cmp(low.limbs, t, 4) == 0);

        Tracked tracked;
        tracked.value = a;
        mpn_sqr(t, a.limbs, 4);
        t[0] = b.limbs[0];
        try {
            const Tracked row = by_reference(tracked, b.limbs[0]);
            REQUIRE(b.limbs[0] != 0 && row.self == &row && mpn_cmp(row.value.limbs, t, 4) == 0);
        } catch (int) {
            REQUIRE(b.limbs[0] == 0);
        }
    }
}

// { dg-final { scan-rewritten 3 mulx } }
