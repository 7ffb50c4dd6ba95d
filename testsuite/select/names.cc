// C++ names match as the source writes them.
// { dg-do compile }
// { dg-additional-options "-fplugin-arg-dualcarry-report -fchecking=2" }
// { dg-additional-options "-fplugin-arg-dualcarry-functions=field::mul<3,2>,Wide::Wide,hidden" }
// { dg-additional-options "-fplugin-arg-dualcarry-functions=Number::operator*,field::*::squ*" }
// { dg-additional-options "-fplugin-arg-dualcarry-skip=Number<2>::*" }
#include "../kernels/product.h"

namespace field {
// { dg-message "'field::mul<3, 2>' rewritten" "" { target *-*-* } .+1 }
template <int m, int n> void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, m, b, n);
}
template void mul<3, 2>(uint64_t *, const uint64_t *, const uint64_t *);
template void mul<3, 3>(uint64_t *, const uint64_t *, const uint64_t *);

template <int n> struct Number {
    uint64_t limbs[2 * n];
    Number
    operator*(const Number &other) const { // { dg-message "Number<3>::operator.' rewritten" }
        Number result;
        product(result.limbs, limbs, n, other.limbs, n);
        return result;
    }
    void squared() { // { dg-message "Number<3>::squared' rewritten" }
        square(limbs, limbs, n);
    }
};
template struct Number<2>;
template struct Number<3>;
} // namespace field

struct Wide {
    uint64_t limbs[6];
    Wide(const uint64_t *a, const uint64_t *b);
};
Wide::Wide(const uint64_t *a, const uint64_t *b) { // { dg-message "'Wide::Wide' rewritten" }
    product(limbs, a, 3, b, 3);
}

namespace {
void hidden(uint64_t *r, const uint64_t *a) { // { dg-message "hidden' rewritten" }
    product(r, a, 3, a + 3, 3);
}
} // namespace
auto *exposed = hidden;

// Scopes without a name are left out.
struct {
    void hidden(uint64_t *r) { // { dg-message "hidden' rewritten" }
        [r] { product(r, r + 6, 3, r + 9, 3); }();
    }
} unnamed;
void through_unnamed(uint64_t *r) {
    unnamed.hidden(r);
}

// { dg-final { scan-assembler-times {# dualcarry} 6 } }
