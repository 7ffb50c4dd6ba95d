// A comparison on entry must read nothing that the function would not, and branch on nothing that
// the loops do not.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/length.h"

#include "gcc/prepare/trips.h"
#include "gcc/select/attribute.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

constexpr char length_tag[] = "dualcarry length";

int index_of_parameter(tree name) {
    if (TREE_CODE(name) != SSA_NAME || !SSA_NAME_IS_DEFAULT_DEF(name))
        return -1;
    int index = 0;
    for (tree at = DECL_ARGUMENTS(cfun->decl); at; at = DECL_CHAIN(at), index++)
        if (at == SSA_NAME_VAR(name))
            return index;
    return -1;
}

bool runs_before_any_effect(const gimple *stmt) {
    for (auto at = gsi_start_bb(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))); !gsi_end_p(at);
         gsi_next(&at)) {
        const gimple *next = gsi_stmt(at);
        if (!is_gimple_debug(next) &&
            (!is_gimple_assign(next) || (gimple_has_volatile_ops(next) && !gimple_clobber_p(next))))
            return false;
        if (next == stmt)
            return !cfun->can_throw_non_call_exceptions;
    }
    return false;
}

Length place_of_load(const gimple *load, int bits) {
    poly_int64 offset;
    tree place = gimple_assign_rhs1(load);
    tree base = get_addr_base_and_unit_offset(place, &offset);
    if (!base || TREE_CODE(base) != MEM_REF ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))) ||
        contains_bitfld_component_ref_p(place) || TREE_CODE(place) == BIT_FIELD_REF ||
        reverse_storage_order_for_component_p(place))
        return {};
    const offset_int bytes = mem_ref_offset(base).to_constant() + offset.to_constant();
    if (!wi::fits_to_tree_p(bytes, integer_type_node))
        return {};
    return {index_of_parameter(TREE_OPERAND(base, 0)), bits, true, bytes.to_shwi()};
}

// The length from which `count` differs by a constant, by doubling, or by the source's unrolling.
Length length_in(tree count, int bits = 64) {
    constexpr unsigned most_unrolled = 8;
    constexpr int most_divisor = 64;
    if (TREE_CODE(TREE_TYPE(count)) != INTEGER_TYPE || !type_has_mode_precision_p(TREE_TYPE(count)))
        return {};
    bits = std::min<int>(bits, TYPE_PRECISION(TREE_TYPE(count)));
    if (const int index = index_of_parameter(count); index >= 0)
        return {index, bits};

    tree_code code = TREE_CODE(count);
    tree first = NULL_TREE, second = NULL_TREE, third = NULL_TREE;
    if (code == SSA_NAME) {
        const gimple *stmt = SSA_NAME_DEF_STMT(count);
        if (!is_gimple_assign(stmt))
            return {};
        if (gimple_assign_load_p(stmt))
            return runs_before_any_effect(stmt) ? place_of_load(stmt, bits) : Length();
        code = gimple_assign_rhs_code(stmt);
        first = gimple_assign_rhs1(stmt);
        second = gimple_assign_rhs2(stmt);
    } else if (UNARY_CLASS_P(count) || BINARY_CLASS_P(count)) {
        extract_ops_from_tree(count, &code, &first, &second, &third);
    }
    const bool is_offset =
        (code == PLUS_EXPR || code == MINUS_EXPR) && TREE_CODE(second) == INTEGER_CST;
    const bool is_double =
        code == MULT_EXPR && tree_fits_uhwi_p(second) && tree_to_uhwi(second) == 2;
    const bool is_unrolling =
        second && tree_fits_uhwi_p(second) &&
        (code == RSHIFT_EXPR
             ? tree_to_uhwi(second) <= static_cast<unsigned>(exact_log2(most_unrolled))
             : (code == TRUNC_DIV_EXPR || code == FLOOR_DIV_EXPR || code == EXACT_DIV_EXPR) &&
                   tree_to_uhwi(second) <= most_unrolled);
    if (!CONVERT_EXPR_CODE_P(code) && !is_offset && !is_double && !is_unrolling)
        return {};
    Length length = length_in(first, bits);
    if (is_unrolling) {
        const int number = static_cast<int>(tree_to_uhwi(second));
        length.divisor *= code == RSHIFT_EXPR ? 1 << number : std::max(number, 1);
    }
    return length.divisor <= most_divisor ? length : Length();
}

bool has_arithmetic(const class loop *around) {
    bool found = false;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (auto at = gsi_start_bb(block); flow_bb_inside_loop_p(around, block) && !gsi_end_p(at);
             gsi_next(&at))
            found |= may_multiply_words(gsi_stmt(at)) || may_carry(gsi_stmt(at));
    return found;
}

// Where the counter might wrap, GCC has no count, but the bound is still the length.
Length length_of(class loop *counted) {
    edge exit = single_likely_exit(counted, get_loop_exit_edges(counted));
    auto *test = exit ? safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(exit->src))) : nullptr;
    if (!test)
        return {};
    tree_niter_desc niter;
    if (number_of_iterations_exit(counted, exit, &niter, false))
        if (const Length length = length_in(niter.niter); length.exists())
            return length;
    const Length bound = length_in(gimple_cond_rhs(test));
    return bound.exists() ? bound : length_in(gimple_cond_lhs(test));
}

// A triangle has the length of its outer loop.
void collect_lengths(class loop *around, Lengths &lengths) {
    bool is_row = !around->inner;
    for (class loop *inner = around->inner; inner; inner = inner->next) {
        collect_lengths(inner, lengths);
        is_row |= classify_trips(inner, around).kind == Trips::set_by_outer_loops;
    }
    if (loop_outer(around) && is_row && has_arithmetic(around))
        add_length(lengths, length_of(around));
}

} // namespace

void add_length(Lengths &lengths, const Length &length) {
    if (!length.exists())
        return;
    for (Length &known : lengths) {
        if (known.place() == length.place()) {
            known.bits = std::min(known.bits, length.bits);
            known.divisor = static_cast<int>(gcd(known.divisor, length.divisor));
            return;
        }
    }
    lengths.push_back(length);
}

Lengths lengths_of_loops() {
    Lengths lengths;
    for (class loop *counted : *get_loops(cfun))
        if (counted && loop_outer(counted))
            add_length(lengths, length_of(counted));
    return lengths;
}

Length length_behind(tree count) {
    return length_in(count);
}

void assume_loaded_length(const Length &length, int64_t number) {
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gimple *load = gsi_stmt(at);
            if (!gimple_assign_load_p(load) || gimple_vdef(load) || !gimple_vuse(load) ||
                !SSA_NAME_IS_DEFAULT_DEF(gimple_vuse(load)) || gimple_has_volatile_ops(load) ||
                stmt_could_throw_p(cfun, load))
                continue;
            tree type = TREE_TYPE(gimple_assign_lhs(load));
            if (TREE_CODE(type) != INTEGER_TYPE || !type_has_mode_precision_p(type) ||
                TYPE_PRECISION(type) != static_cast<unsigned>(length.bits) ||
                place_of_load(load, length.bits).place() != length.place())
                continue;
            gimple_assign_set_rhs_from_tree(&at, build_int_cst(type, number));
            update_stmt(gsi_stmt(at));
        }
    }
}

Length adopt_length() {
    const LoopAnalysis analysis;
    Lengths lengths;
    collect_lengths(current_loops->tree_root, lengths);
    if (lengths.size() != 1)
        return {};
    add_attribute(cfun->decl, length_tag);
    return lengths[0];
}

bool has_adopted_length(tree fndecl) {
    return has_attribute(fndecl, length_tag);
}

} // namespace dualcarry
