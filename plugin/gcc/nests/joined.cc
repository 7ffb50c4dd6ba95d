// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/joined.h"

namespace dualcarry {
namespace {

constexpr size_t most_overlap_tests = 5;

// Each cut that is tried compares all pairs.
constexpr size_t most_steps = 256;

Linear linear_of(const Affine &value) {
    return {static_cast<int64_t>(value.constant),
            static_cast<int64_t>(value.coefficient(LENGTH_UNKNOWN))};
}

bool is_near(Linear offset) {
    return offset.constant / FARTHEST_IN_BLOCK == 0 && offset.per_length / FARTHEST_IN_BLOCK == 0;
}

template <typename Vec, typename Items> void fill(Workspace *ws, Vec &vec, const Items &items) {
    vec.count = vec.capacity = static_cast<int>(items.size());
    vec.at = NEW_ARRAY(ws, typename Items::value_type, vec.count);
    std::copy(items.begin(), items.end(), vec.at);
}

} // namespace

Affine affine_of(Linear function) {
    return Affine{static_cast<uint64_t>(function.constant)}.plus(function.per_length,
                                                                 {0, {{LENGTH_UNKNOWN, 1}}});
}

ArrayPlace JoinedBlock::place_of(const Affine &address) {
    const Linear offset = linear_of(address);
    const Affine start = address.plus(-1, affine_of(offset));
    auto known = std::find_if(arrays.begin(), arrays.end(),
                              [&](const Affine &array) { return array.terms == start.terms; });
    if (known == arrays.end())
        known = arrays.insert(known, start);
    return {static_cast<int>(known - arrays.begin()), offset};
}

Affine JoinedBlock::address_of(ArrayPlace place) const {
    return arrays.at(place.array).plus(1, affine_of(place.offset));
}

bool JoinedBlock::describe(const BlockStep &step, NestStep &made) {
    std::vector<NestAccess> accesses;
    std::set<int> sources;
    bool is_sound = true;
    const auto access = [&](const Affine &address, bool is_store, bool moves, bool is_constant) {
        const ArrayPlace place = place_of(address);
        is_sound &= is_near(place.offset);
        accesses.push_back({place.array, place.offset, is_store, moves, is_constant});
    };
    const auto use = [&](Use value) {
        is_sound &= !value.value || walk.values.add_sources(value, sources);
    };
    made.is_row = step.kind == BlockStep::row;
    made.limbs = linear_of(step.limbs);
    access(step.address, step.kind != BlockStep::load, made.is_row, false);
    use(step.stored);
    if (step.addends)
        access(*step.addends, false, true, !step.adds_in_place);
    for (const BlockTerm &term : step.terms) {
        access(term.factors, false, true, true);
        if (term.multiplier_at)
            access(*term.multiplier_at, false, false, true);
        use(term.multiplier);
        use(term.carry);
    }
    fill(ws, made.accesses, accesses);
    fill(ws, made.sources, sources);
    return is_sound;
}

bool JoinedBlock::find_overlaps() {
    std::vector<Bytes> extents(arrays.size());
    for (int array = 0; array < static_cast<int>(arrays.size()); array++) {
        if (!find_extent(&block, array, &extents[array]))
            return false;
        const Bytes own = extents[array];
        for (int other = 0; other < array; other++) {
            if (!is_stored_to(&block, array) && !is_stored_to(&block, other))
                continue;
            const Linear sizes =
                linear_plus(linear_plus(own.end, -1, own.begin), 1,
                            linear_plus(extents[other].end, -1, extents[other].begin));
            const Affine distance =
                address_of({array, own.end}).plus(-1, address_of({other, extents[other].begin}));
            overlaps.emplace_back(distance.plus(-1, {1}), affine_of(sizes).plus(-1, {1}));
        }
    }
    return overlaps.size() <= most_overlap_tests;
}

bool JoinedBlock::join() {
    if (walk.steps.size() > most_steps || walk.may_test_secret())
        return false;
    fill(ws, block.steps, std::vector<NestStep>(walk.steps.size()));
    for (int i = 0; i < block.steps.count; i++)
        if (!describe(walk.steps[i], block.steps.at[i]))
            return false;
    block.least_length = walk.unknowns.least_length;
    if (walk.is_last ? keep_block_whole(&block) != nullptr
                     : cut_block(&block) || (!block.tiles.per_length && block.tiles.constant < 1))
        return false;
    walk.unknowns.least_length = std::max(walk.unknowns.least_length, block.least_length);
    return find_overlaps();
}

std::vector<tree> JoinedBlock::conditions(tree trips_done) const {
    std::vector<tree> all = walk.unknowns.conditions(trips_done);
    for (const auto &[distance, limit] : overlaps)
        all.push_back(fold_build2(GE_EXPR, boolean_type_node,
                                  walk.unknowns.word(distance, trips_done),
                                  walk.unknowns.word(limit, trips_done)));
    return all;
}

} // namespace dualcarry
