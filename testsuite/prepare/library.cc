/* Intrinsics, lambdas and standard algorithms are helpers like any other.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */
/* { dg-additional-options "-fchecking=2" } */

#include <algorithm>
#include <array>
#include <dualcarry.h>
#include <x86intrin.h>

using limb = unsigned long long;
template <size_t n> using Number = std::array<limb, n>;

template <size_t n>
DUALCARRY void multiply(Number<2 * n> &r, const Number<n> &a, const Number<n> &b) {
    Number<2 * n> t{};
    auto row = t.begin();
    for (limb x : a) {
        limb carry = 0;
        auto column = row++;
        std::for_each(b.begin(), b.end(), [&](limb y) {
            limb high, low = _mulx_u64(x, y, &high);
            high += _addcarry_u64(0, low, carry, &low);
            _addcarry_u64(_addcarry_u64(0, low, *column, &*column), high, 0, &carry);
            ++column;
        });
        *column = carry;
    }
    std::copy(t.begin(), t.end(), r.begin());
}

template void multiply<6>(Number<12> &, const Number<6> &, const Number<6> &);

/* { dg-final { scan-assembler-not {\t(j[a-z]+|call|rep)\M|%[xyz]mm} } } */
/* { dg-final { scan-rewritten 1 mulx } } */
