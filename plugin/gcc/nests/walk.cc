// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/walk.h"

namespace dualcarry {
namespace {

// Rows, or twice the fused ones. More would save few loads, and lengthen the head and the tail.
constexpr int terms_in_block = 8, most_terms = 12;

bool are_equal(const Affine &a, const Affine &b) {
    return a.constant == b.constant && a.terms == b.terms;
}

bool is_word_in_memory(tree reference) {
    tree type = TREE_TYPE(reference);
    return TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) == 64 &&
           !may_be_nonaddressable_p(reference) && !contains_bitfld_component_ref_p(reference);
}

tree find_variable(tree *operand, int *, void *) {
    return DECL_P(*operand) ? *operand : NULL_TREE;
}

// A cell's value is in memory, where no step follows it.
bool reads_cell(tree initial) {
    return walk_tree(&initial, find_variable, nullptr, nullptr);
}

} // namespace

bool BlockWalk::add_statement(gimple *stmt) {
    if (is_pure(stmt) || gimple_clobber_p(stmt) || gimple_code(stmt) == GIMPLE_COND ||
        gimple_code(stmt) == GIMPLE_LABEL || gimple_code(stmt) == GIMPLE_PREDICT)
        return true;
    if (!gimple_assign_single_p(stmt) || !gimple_vuse(stmt) || gimple_has_volatile_ops(stmt) ||
        stmt_could_throw_p(cfun, stmt))
        return false;
    tree target = gimple_assign_lhs(stmt);
    tree source = gimple_assign_rhs1(stmt);
    const bool loads = TREE_CODE(target) == SSA_NAME;
    if (!is_word_in_memory(loads ? source : target) || !(loads || is_gimple_val(source)))
        return false;
    const Evaluator::Result address = evaluator.address_of({trips, loads ? source : target});
    if (!address)
        return false;
    if (loads)
        values.results[values.key_of({trips, target})] = {
            StepWord{static_cast<int>(steps.size()), 0}};
    steps.push_back({loads ? BlockStep::load : BlockStep::store,
                     gimple_location(stmt),
                     *address,
                     {trips, loads ? NULL_TREE : source}});
    return true;
}

std::optional<BlockStep> BlockWalk::read_row(const InnerRow &inner) {
    const PlainRow &plain = *inner.plain;
    bool is_known = true;
    const auto address_of = [&](RowPlace place) {
        const Evaluator::Result base =
            is_known ? evaluator.value_of({trips, inner.lifted.initial.at(place.variable)})
                     : std::nullopt;
        is_known = base.has_value();
        return base.value_or(Affine{}).plus(place.offset, {1});
    };
    const auto first_value = [&](int variable) {
        is_known &= !reads_cell(inner.lifted.initial.at(variable));
        return Use{trips, inner.lifted.initial.at(variable)};
    };
    const Evaluator::Result count = evaluator.value_of({trips, inner.shape.trips()});
    if (!count)
        return {};
    if (!count->follows_from_length()) {
        evaluator.undecided = *count;
        return {};
    }
    BlockStep step = {BlockStep::row, gimple_location(inner.shape.exits[0].test),
                      address_of(plain.results)};
    step.limbs = Affine{}.plus(plain.limbs, *count);
    if (plain.addends.variable != NO_VARIABLE)
        step.addends = address_of(plain.addends);
    step.adds_in_place = plain.addends.variable == plain.results.variable;
    for (int i = 0; i < plain.term_count; i++) {
        const RowTerm &term = plain.terms[i];
        step.terms.push_back({address_of(term.factors), {}, {}, first_value(term.carry)});
        if (term.loads_multiplier)
            step.terms.back().multiplier_at = address_of(term.multiplier);
        else
            step.terms.back().multiplier = first_value(term.multiplier.variable);
    }
    // A count that small cannot have wrapped when it was multiplied.
    const bool is_short = static_cast<int64_t>(count->constant) / LONGEST_BLOCK == 0 &&
                          count->coefficient(LENGTH_UNKNOWN) <= TILE_LIMBS;
    const bool holds =
        is_known && is_short &&
        evaluator.decide(trips, NE_EXPR, inner.shape.guard, boolean_false_node) == true;
    return holds ? step : std::optional<BlockStep>{};
}

// As the remainder of an unrolled loop does.
bool BlockWalk::continues_last_row(const BlockStep &next) const {
    if (steps.empty() || steps.back().kind != BlockStep::row)
        return false;
    const BlockStep &last = steps.back();
    const auto follows = [&](const Affine &start, const Affine &later) {
        return are_equal(start.plus(8, last.limbs), later);
    };
    bool continues = follows(last.address, next.address) &&
                     last.terms.size() == next.terms.size() &&
                     last.adds_in_place == next.adds_in_place &&
                     last.addends.has_value() == next.addends.has_value() &&
                     (!last.addends || follows(*last.addends, *next.addends));
    for (size_t i = 0; continues && i < next.terms.size(); i++) {
        const BlockTerm &a = last.terms[i];
        const BlockTerm &b = next.terms[i];
        const Use carry = values.origin_of(b.carry);
        const auto *words =
            TREE_CODE(carry.value) == SSA_NAME ? values.definition_of(carry).words : nullptr;
        const StepWord low = words ? words->front() : StepWord{};
        continues = follows(a.factors, b.factors) &&
                    low.step == static_cast<int>(steps.size()) - 1 &&
                    low.term == static_cast<int>(i) &&
                    (a.multiplier_at && b.multiplier_at
                         ? are_equal(*a.multiplier_at, *b.multiplier_at)
                         : !a.multiplier_at && !b.multiplier_at &&
                               values.are_equal_words(a.multiplier, b.multiplier));
    }
    return continues;
}

// The names that the row leaves are its carries, and what follows from its counters.
void BlockWalk::name_results(const InnerRow &inner) {
    const PlainRow &plain = *inner.plain;
    for (gphi *phi : phis_of(inner.shape.loop->header))
        if (tree last = inner.shape.last_value(phi))
            values.aliases[values.key_of({trips, gimple_phi_result(phi)})] = {trips, last};
    for (const Result &result : inner.lifted.results) {
        std::vector<StepWord> words;
        for (const int variable : result.variables) {
            if (!loop_has_variable(&plain.loop, variable))
                words.emplace_back();
            for (int i = 0; i < plain.term_count; i++)
                if (plain.terms[i].carry == variable)
                    words.emplace_back(StepWord{static_cast<int>(steps.size()) - 1, i});
        }
        if (words.size() == result.variables.size())
            values.results[values.key_of({trips, result.place})] = words;
    }
}

edge BlockWalk::add_row(const InnerRow &inner) {
    const std::optional<BlockStep> step = read_row(inner);
    if (!step)
        return nullptr;
    if (continues_last_row(*step)) {
        steps.back().limbs = steps.back().limbs.plus(1, step->limbs);
        // The carries in between are no longer made.
        for (auto at = values.results.begin(); at != values.results.end();) {
            const bool is_lost = std::any_of(at->second.begin(), at->second.end(), [&](auto word) {
                return word.step == static_cast<int>(steps.size()) - 1;
            });
            at = is_lost ? values.results.erase(at) : std::next(at);
        }
    } else {
        steps.push_back(*step);
        terms += static_cast<int>(step->terms.size());
    }
    name_results(inner);
    return inner.shape.exits[0].way();
}

edge BlockWalk::way_on(basic_block block) {
    if (single_succ_p(block))
        return single_succ_edge(block);
    const auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
    if (!test)
        return nullptr;
    edge ways[2];
    extract_true_false_edges_from_block(block, &ways[1], &ways[0]);
    const bool leaves_if = loop_exit_edge_p(values.loop, ways[1]);
    const bool may_leave = leaves_if || loop_exit_edge_p(values.loop, ways[0]);
    edge stay = ways[!leaves_if];
    if (may_leave && !is_last && terms >= terms_in_block && stay->dest == values.loop->latch &&
        statements_of(stay->dest).empty()) {
        last_exit = ways[leaves_if];
        return stay;
    }
    const tree_code code = gimple_cond_code(test);
    tree first = gimple_cond_lhs(test);
    tree second = gimple_cond_rhs(test);
    const std::optional<bool> holds = evaluator.decide(trips, code, first, second);
    if (!may_leave)
        return holds ? ways[*holds] : nullptr;
    const tree_code leaves = leaves_if ? code : invert_tree_comparison(code, false);
    if (!holds && !evaluator.rule_out(trips, leaves, first, second))
        return nullptr;
    evaluator.reveal_bound(trips, first, second);
    return holds ? ways[*holds] : stay;
}

bool BlockWalk::walk_trip() {
    for (basic_block block = values.loop->header;;) {
        edge way = nullptr;
        if (block->loop_father != values.loop) {
            way = add_row(rows.at(block->loop_father));
        } else {
            for (gimple *stmt : statements_of(block))
                if (!add_statement(stmt))
                    return false;
            way = way_on(block);
        }
        if (is_last && way && block->loop_father == values.loop &&
            loop_exit_edge_p(values.loop, way)) {
            last_exit = way;
            return true;
        }
        if (!way || (way->flags & EDGE_COMPLEX) || (way->dest->flags & BB_IRREDUCIBLE_LOOP) ||
            !flow_bb_inside_loop_p(values.loop, way->dest))
            return false;
        block = way->dest;
        const bool ends_trip = block == values.loop->header;
        if (block->loop_father == values.loop)
            for (gphi *phi : phis_of(block))
                values.aliases[values.key_of({trips + ends_trip, gimple_phi_result(phi)})] = {
                    trips, PHI_ARG_DEF_FROM_EDGE(phi, way)};
        if (ends_trip)
            return true;
    }
}

bool BlockWalk::can_hand_over(edge way) const {
    std::set<int> sources;
    bool is_known = !(way->flags & EDGE_COMPLEX);
    for (gphi *phi : phis_of(way->dest))
        is_known &= values.add_sources({trips - 1, PHI_ARG_DEF_FROM_EDGE(phi, way)}, sources);
    if (const auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(way->src))))
        for (tree operand : {gimple_cond_lhs(test), gimple_cond_rhs(test)})
            is_known &= values.add_sources({trips - 1, operand}, sources);
    return is_known;
}

// The addresses and counts of the steps.
std::vector<Affine> BlockWalk::footprint() const {
    std::vector<Affine> all;
    for (const BlockStep &step : steps) {
        all.insert(all.end(), {step.address, step.limbs, step.addends.value_or(Affine{})});
        for (const BlockTerm &term : step.terms)
            all.insert(all.end(), {term.factors, term.multiplier_at.value_or(Affine{})});
    }
    return all;
}

// A bit that changes no address and no count is no part of the length, as in n & ~3.
bool BlockWalk::ignores_bit_of_length() const {
    const std::vector<Affine> own = footprint();
    for (const uint64_t bit : unknowns.droppable_bits()) {
        BlockWalk longer(values.loop, rows, unknowns);
        longer.unknowns.add_to_length(bit);
        if (!longer.run())
            continue;
        const std::vector<Affine> other = longer.footprint();
        if (std::equal(own.begin(), own.end(), other.begin(), other.end(), are_equal))
            return true;
    }
    return false;
}

bool BlockWalk::may_test_secret() {
    for (const Affine &shown : footprint())
        unknowns.reveal(shown);
    return unknowns.may_test_secret() || (!is_last && ignores_bit_of_length());
}

bool BlockWalk::run() {
    for (; terms < terms_in_block; trips++) {
        const int before = terms;
        if (!walk_trip() || terms == before || terms > most_terms)
            return false;
    }
    return can_hand_over(loop_latch_edge(values.loop)) && (!last_exit || can_hand_over(last_exit));
}

bool BlockWalk::run_to_exit() {
    for (is_last = true; !last_exit; trips++)
        if (trips > most_terms || !walk_trip() || terms > most_terms)
            return false;
    return terms > 1 && can_hand_over(last_exit);
}

} // namespace dualcarry
