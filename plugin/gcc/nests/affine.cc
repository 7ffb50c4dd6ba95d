// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/affine.h"

namespace dualcarry {
namespace {

// Of an unknown that is taken to be small, and of a coefficient.
constexpr int64_t greatest_small = 1 << 15;

Wide signed_in(uint64_t bits, int precision) {
    return sext_hwi(static_cast<HOST_WIDE_INT>(bits), precision);
}

tree lies_outside(tree word, Range range) {
    const auto is = [&](tree_code code, Wide limit) {
        return fold_build2(code, boolean_type_node, fold_convert(long_integer_type_node, word),
                           build_int_cst(long_integer_type_node, static_cast<int64_t>(limit)));
    };
    if (range.least < -without_end / 2)
        return range.most > without_end / 2 ? boolean_false_node : is(GT_EXPR, range.most);
    if (range.most > without_end / 2)
        return is(LT_EXPR, range.least);
    return invert_truthvalue(lies_within(word, static_cast<uint64_t>(range.least),
                                         static_cast<uint64_t>(range.most - range.least)));
}

} // namespace

Affine Affine::plus(uint64_t times, const Affine &other) const {
    Affine sum = {constant + times * other.constant, terms};
    for (const auto &[unknown, factor] : other.terms)
        if ((sum.terms[unknown] += times * factor) == 0)
            sum.terms.erase(unknown);
    return sum;
}

Affine Affine::varying() const {
    return {0, terms};
}

uint64_t Affine::coefficient(int unknown) const {
    return terms.count(unknown) ? terms.at(unknown) : 0;
}

bool Affine::follows_from_length() const {
    return terms.size() == terms.count(LENGTH_UNKNOWN);
}

Affine Exact::word() const {
    return {static_cast<uint64_t>(constant), varying.terms};
}

Exact Exact::minus(const Exact &other) const {
    return {varying.plus(-1, other.varying), constant - other.constant};
}

Affine Unknowns::substituted(int unknown) const {
    Affine alone = {0, {{unknown, 1}}};
    if (unknown != eliminated)
        return alone;
    // Its coefficient is 1 or -1, and so its own inverse.
    const Affine length =
        is_fixed ? Affine{static_cast<uint64_t>(least_length)} : Affine{0, {{LENGTH_UNKNOWN, 1}}};
    const Affine nothing = Affine{}.plus(TILE_LIMBS, length).plus(-1, limbs);
    return alone.plus(limbs.coefficient(unknown), nothing);
}

Affine Unknowns::invariant(tree value) {
    auto known = std::find_if(invariants.begin(), invariants.end(), [&](tree other) {
        return other && operand_equal_p(other, value, 0);
    });
    if (known == invariants.end())
        known = invariants.insert(known, value);
    return substituted(static_cast<int>(known - invariants.begin()));
}

Affine Unknowns::trips() const {
    return substituted(TRIPS_UNKNOWN);
}

Affine Unknowns::narrowed(const Affine &value, int bits) {
    Affine sum = {value.constant};
    for (const auto &[unknown, factor] : value.terms) {
        if (signed_in(factor, bits) == 0)
            continue;
        tree whole = invariants.at(unknown);
        sum = sum.plus(
            factor, whole && TYPE_PRECISION(TREE_TYPE(whole)) > bits
                        ? invariant(fold_convert(build_nonstandard_integer_type(bits, true), whole))
                        : Affine{0, {{unknown, 1}}});
    }
    return sum;
}

tree Unknowns::invariant_of(int unknown) const {
    return invariants.at(unknown);
}

std::vector<tree> Unknowns::objects() const {
    std::vector<tree> found;
    for (tree value : invariants)
        if (value && TREE_CODE(value) == ADDR_EXPR)
            found.push_back(TREE_OPERAND(value, 0));
    return found;
}

bool Unknowns::has_length() const {
    return eliminated >= 0;
}

// Any guess is sound, since conditions() tests it. Lengths are most often multiples of a tile in
// the first trip, give or take a constant, and rows do not grow.
bool Unknowns::define_length(const Affine &value, int64_t least) {
    if (value.terms.empty() || value.terms.count(LENGTH_UNKNOWN))
        return false;
    const auto [last, factor] = *value.terms.rbegin();
    const auto unit = static_cast<int64_t>(last == TRIPS_UNKNOWN ? -factor : factor);
    if (!IN_RANGE(unit, -greatest_small, greatest_small))
        return false;
    limbs = {};
    for (const auto &[unknown, times] : value.terms) {
        if (static_cast<Wide>(static_cast<int64_t>(times)) % unit != 0)
            return false;
        limbs.terms[unknown] = static_cast<uint64_t>(signed_in(times, 64) / unit);
    }
    if (last == TRIPS_UNKNOWN)
        limbs.constant =
            static_cast<uint64_t>(signed_in(value.constant, 64) / unit + TILE_LIMBS - 1) &
            -uint64_t{TILE_LIMBS};
    eliminated = last;
    least_length = least;
    bounded.clear();
    excluded.clear();
    return true;
}

bool Unknowns::length_shrinks() const {
    return static_cast<int64_t>(limbs.coefficient(TRIPS_UNKNOWN)) < 0;
}

void Unknowns::fix_length(int64_t length) {
    is_fixed = true;
    least_length = length;
    bounded.clear();
    excluded.clear();
}

std::vector<uint64_t> Unknowns::droppable_bits() const {
    std::vector<uint64_t> bits;
    for (uint64_t bit = 1; has_length() && bit < TILE_LIMBS; bit *= 2)
        bits.push_back(bit);
    if (eliminated > TRIPS_UNKNOWN && TYPE_PRECISION(TREE_TYPE(invariants.at(eliminated))) > 32)
        bits.push_back(uint64_t{1} << 32);
    return bits;
}

void Unknowns::add_to_length(uint64_t spare_limbs) {
    limbs.constant -= spare_limbs;
}

std::optional<Range> Unknowns::range_of(const Exact &value) const {
    Range range = {value.constant, value.constant};
    for (const auto &[unknown, bits] : value.varying.terms) {
        const Wide factor = signed_in(bits, 64);
        tree name = invariants.at(unknown);
        if (factor < -greatest_small || factor > greatest_small ||
            (name && POINTER_TYPE_P(TREE_TYPE(name))))
            return {};
        const bool is_length = unknown == LENGTH_UNKNOWN;
        const Wide ends[] = {factor * (is_length ? least_length : 0),
                             factor * (is_length ? int64_t{LONGEST_BLOCK} : greatest_small)};
        range.least += std::min(ends[0], ends[1]);
        range.most += std::max(ends[0], ends[1]);
    }
    return range;
}

// A sum that agrees with a value modulo its width is that value, if it stays in the type's range.
std::optional<Exact> Unknowns::exact(const Affine &value, const_tree type) const {
    const int precision = TYPE_PRECISION(type);
    const Wide modulus = Wide{1} << precision;
    Exact sum = {{}, signed_in(value.constant, precision)};
    for (const auto &[unknown, factor] : value.terms)
        sum.varying = sum.varying.plus(static_cast<uint64_t>(signed_in(factor, precision)),
                                       {0, {{unknown, 1}}});
    std::optional<Range> range = range_of(sum);
    if (range && TYPE_UNSIGNED(type) && range->most < 0) {
        sum.constant += modulus;
        range = range_of(sum);
    }
    const Wide least = TYPE_UNSIGNED(type) ? 0 : -modulus / 2;
    if (!range || range->least < least || range->most >= least + modulus)
        return {};
    return sum;
}

void Unknowns::rely_on(const Affine &value) {
    for (const auto &term : value.terms)
        if (term.first != LENGTH_UNKNOWN)
            bounded.insert(term.first);
}

void Unknowns::reveal(const Affine &value) {
    for (const auto &term : value.terms)
        revealed.insert(term.first);
    if (value.coefficient(LENGTH_UNKNOWN))
        reveal(limbs);
}

bool Unknowns::may_test_secret() const {
    std::set<int> tested = bounded;
    if (has_length())
        tested.insert(LENGTH_UNKNOWN);
    // To exclude one value is the source's own test.
    for (const auto &[terms, range] : excluded)
        for (const auto &term : terms)
            if (range.least != range.most)
                tested.insert(term.first);
    return std::any_of(tested.begin(), tested.end(), [&](int unknown) {
        tree name = invariants.at(unknown);
        return !revealed.count(unknown) && !(name && POINTER_TYPE_P(TREE_TYPE(name)));
    });
}

void Unknowns::exclude(const Affine &varying, Range range) {
    Range &hull = excluded.try_emplace(varying.terms, range).first->second;
    hull = {std::min(hull.least, range.least), std::max(hull.most, range.most)};
}

tree Unknowns::word(const Affine &value, tree trips_done) const {
    tree sum = word_constant(0);
    for (const auto &[unknown, factor] : value.terms) {
        tree base = unknown == TRIPS_UNKNOWN    ? trips_done
                    : unknown != LENGTH_UNKNOWN ? as_word(invariants.at(unknown))
                                                : word(limbs, trips_done);
        uint64_t times = factor;
        if (unknown == LENGTH_UNKNOWN && factor % TILE_LIMBS == 0)
            times = static_cast<uint64_t>(static_cast<int64_t>(factor) / TILE_LIMBS);
        else if (unknown == LENGTH_UNKNOWN)
            base = word_operation(TRUNC_DIV_EXPR, base, word_constant(TILE_LIMBS));
        sum = word_operation(PLUS_EXPR, sum, word_operation(MULT_EXPR, base, word_constant(times)));
    }
    return word_operation(PLUS_EXPR, sum, word_constant(value.constant));
}

std::vector<tree> Unknowns::conditions(tree trips_done) const {
    std::vector<tree> all;
    if (has_length()) {
        tree count = word(limbs, trips_done);
        all.push_back(lies_within(count, TILE_LIMBS * least_length,
                                  is_fixed ? 0 : TILE_LIMBS * (LONGEST_BLOCK - least_length)));
        if (!is_fixed)
            all.push_back(lies_within(
                word_operation(BIT_AND_EXPR, count, word_constant(TILE_LIMBS - 1)), 0, 0));
    }
    for (const auto &[terms, range] : excluded)
        all.push_back(lies_outside(word({0, terms}, trips_done), range));
    for (const int unknown : bounded)
        all.push_back(lies_within(word({0, {{unknown, 1}}}, trips_done), 0, greatest_small));
    return all;
}

} // namespace dualcarry
