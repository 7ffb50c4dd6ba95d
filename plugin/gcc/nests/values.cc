// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/values.h"

namespace dualcarry {
namespace {

bool holds_a_word(tree value) {
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) && TYPE_PRECISION(TREE_TYPE(value)) >= 64;
}

} // namespace

bool is_pure(gimple *stmt) {
    const bool is_arithmetic =
        is_gimple_assign(stmt) || gimple_call_internal_p(stmt, IFN_ADD_OVERFLOW) ||
        gimple_call_internal_p(stmt, IFN_SUB_OVERFLOW)
#if BUILDING_GCC_MAJOR >= 14
        || gimple_call_internal_p(stmt, IFN_UADDC) || gimple_call_internal_p(stmt, IFN_USUBC)
#endif
        ;
    return is_arithmetic && !gimple_vuse(stmt) && !gimple_has_side_effects(stmt) &&
           !gimple_could_trap_p(stmt);
}

void for_each_name(tree &expression, const std::function<void(tree &)> &visit) {
    const auto step = [](tree *operand, int *descends, void *visitor) -> tree {
        if (TREE_CODE(*operand) == SSA_NAME) {
            (*static_cast<std::function<void(tree &)> *>(visitor))(*operand);
            *descends = 0;
        }
        return NULL_TREE;
    };
    std::function<void(tree &)> copy = visit;
    walk_tree(&expression, step, &copy, nullptr);
}

TripValues::Key TripValues::key_of(Use name) const {
    return {is_defined_in(loop, name.value) ? name.trip : -1, SSA_NAME_VERSION(name.value)};
}

// A name that is used was defined on the path, since its definition dominates the use.
Definition TripValues::definition_of(Use name) const {
    Definition definition;
    gimple *stmt = SSA_NAME_DEF_STMT(name.value);
    if (const auto alias = aliases.find(key_of(name)); alias != aliases.end())
        definition.alias = &alias->second;
    else if (const auto result = results.find(key_of(name)); result != results.end())
        definition.words = &result->second;
    else if (gimple_code(stmt) == GIMPLE_PHI)
        definition.is_input = name.trip == 0 && gimple_bb(stmt) == loop->header;
    else if (is_pure(stmt))
        definition.statement = stmt;
    return definition;
}

Use TripValues::origin_of(Use use) const {
    tree inner = CONVERT_EXPR_P(use.value) ? TREE_OPERAND(use.value, 0) : NULL_TREE;
    if (TREE_CODE(use.value) == SSA_NAME) {
        const Definition definition = definition_of(use);
        if (definition.alias)
            return origin_of(*definition.alias);
        if (definition.statement && (gimple_assign_ssa_name_copy_p(definition.statement) ||
                                     gimple_assign_cast_p(definition.statement)))
            inner = gimple_assign_rhs1(definition.statement);
        if (inner && TREE_CODE(inner) != SSA_NAME)
            inner = NULL_TREE;
    }
    return inner && holds_a_word(inner) && holds_a_word(use.value) ? origin_of({use.trip, inner})
                                                                   : use;
}

bool TripValues::are_equal_words(Use a, Use b) const {
    a = origin_of(a);
    b = origin_of(b);
    return (a.trip == b.trip || is_gimple_min_invariant(a.value)) &&
           operand_equal_p(a.value, b.value, 0);
}

bool TripValues::add_sources(Use use, std::set<int> &steps) const {
    std::set<Key> seen;
    return add_sources(use, steps, seen);
}

bool TripValues::add_sources(Use use, std::set<int> &steps, std::set<Key> &seen) const {
    bool is_known = true;
    for_each_name(use.value, [&](tree name) {
        if (!is_defined_in(loop, name) || !seen.insert(key_of({use.trip, name})).second)
            return;
        const Definition definition = definition_of({use.trip, name});
        if (definition.alias) {
            is_known &= add_sources(*definition.alias, steps, seen);
        } else if (definition.words) {
            for (const StepWord &word : *definition.words)
                if (word.step >= 0)
                    steps.insert(word.step);
        } else if (definition.statement) {
            tree operand;
            ssa_op_iter iterator;
            FOR_EACH_SSA_TREE_OPERAND(operand, definition.statement, iterator, SSA_OP_USE)
            is_known &= add_sources({use.trip, operand}, steps, seen);
        } else {
            is_known &= definition.is_input;
        }
    });
    return is_known;
}

} // namespace dualcarry
