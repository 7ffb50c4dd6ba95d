// Asks GCC's analysis of each exit, and tells a triangle's rows from rows of run-time length.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/trips.h"

#include "gcc/options.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

// The number of times the latch runs if `exit` is the way out, or null if that is no constant.
tree constant_count(class loop *counted, edge exit) {
    tree_niter_desc niter;
    tree count =
        number_of_iterations_exit(counted, exit, &niter, false) && integer_zerop(niter.may_be_zero)
            ? niter.niter
            : loop_niter_by_eval(counted, exit);
    return TREE_CODE(count) == INTEGER_CST ? count : NULL_TREE;
}

bool is_decided_by_counters(edge exit, const class loop *nest) {
    auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(exit->src)));
    return test && follows_from_constants(gimple_cond_lhs(test), nest) &&
           follows_from_constants(gimple_cond_rhs(test), nest);
}

// A loop over limbs may stop early, as when it compares them with a modulus or passes a carry on.
bool may_stop_early(const class loop *counted, long count) {
    constexpr long most_trips = 16, most_instructions = 16;
    return !counted->inner && count <= most_trips && own_size(counted) <= most_instructions;
}

// Of products, with every loop of constant length unrolled.
long quarters_inside(const class loop *around, const class loop *nest, long outer_trips,
                     const ProductCounter &counter) {
    long quarters = 0;
    for (class loop *inner = around->inner; inner; inner = inner->next) {
        const Trips trips = classify_trips(inner, nest ? nest : inner);
        const bool is_triangle = trips.kind == Trips::set_by_outer_loops && nest;
        const long count = is_triangle ? outer_trips / 2 : trips.count;
        const bool stays = count > max_unrolled_trips;
        long trip = quarters_inside(inner, stays ? nullptr : nest ? nest : inner, count, counter);
        for (basic_block block : own_blocks(inner))
            trip += counter.quarters_in(block);
        quarters += std::min(stays ? trip : trip * count, too_large);
    }
    return quarters;
}

} // namespace

long most_trips_to_unroll(bool was_asked_for) {
    const long most = was_asked_for ? most_products : most_cached_products;
    // Only a region can be exported.
    const bool is_large =
        options.export_dir.empty() &&
        quarters_inside(current_loops->tree_root, nullptr, 0, ProductCounter(cfun)) > 4 * most;
    return is_large ? longest_short_row : max_unrolled_trips;
}

bool follows_from_constants(tree value, const class loop *nest) {
    std::vector<tree> pending = {value};
    std::set<tree> seen;
    while (!pending.empty()) {
        tree name = pending.back();
        pending.pop_back();
        if (is_gimple_min_invariant(name) || !seen.insert(name).second)
            continue;
        // Up to GCC 12 a conditional holds its comparison, as when a counter has two values.
        if (COMPARISON_CLASS_P(name)) {
            pending.insert(pending.end(), {TREE_OPERAND(name, 0), TREE_OPERAND(name, 1)});
            continue;
        }
        if (TREE_CODE(name) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(name))
            return false;

        gimple *definition = SSA_NAME_DEF_STMT(name);
        if (!flow_bb_inside_loop_p(nest, gimple_bb(definition)))
            return false;
        if (auto *phi = dyn_cast<gphi *>(definition)) {
            for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
                pending.push_back(gimple_phi_arg_def(phi, i));
        } else if (is_gimple_assign(definition)) {
            for (unsigned i = 1; i < gimple_num_ops(definition); i++)
                pending.push_back(gimple_op(definition, i));
        } else {
            return false;
        }
    }
    return true;
}

std::vector<basic_block> own_blocks(const class loop *owner) {
    std::vector<basic_block> own;
    basic_block *blocks = get_loop_body(owner);
    std::copy_if(blocks, blocks + owner->num_nodes, std::back_inserter(own),
                 [&](const_basic_block block) { return block->loop_father == owner; });
    free(blocks);
    return own;
}

long own_size(const class loop *owner) {
    long size = 0;
    for (basic_block block : own_blocks(owner))
        size += estimate_num_insns_seq(bb_seq(block), &eni_size_weights);
    return size;
}

Trips classify_trips(class loop *counted, const class loop *nest) {
    Trips trips = {Trips::set_by_outer_loops, too_large};
    bool stops_on_data = false, stops_on_counters = false;
    for (edge exit : get_loop_exit_edges(counted)) {
        if (tree count = constant_count(counted, exit)) {
            trips.kind = Trips::constant;
            if (wi::ltu_p(wi::to_widest(count), trips.count))
                trips.count = tree_to_shwi(count);
        } else {
            (is_decided_by_counters(exit, nest) ? stops_on_counters : stops_on_data) = true;
        }
    }
    const bool is_row = stops_on_counters && trips.kind != Trips::constant;
    if (stops_on_data && !may_stop_early(counted, is_row ? 0 : trips.count))
        return {Trips::run_time, too_large};
    return trips;
}

bool replace_final_values() {
    if (number_of_loops(cfun) <= 2)
        return false;
    const LoopAnalysis analysis;
    std::vector<class loop *> closed;
    bool has_open_loop = false;
    for (class loop *candidate : *get_loops(cfun)) {
        if (!candidate || loop_depth(candidate) != 1)
            continue;
        if (classify_trips(candidate, current_loops->tree_root).kind == Trips::constant)
            closed.push_back(candidate);
        else
            has_open_loop = true;
    }
    if (!has_open_loop || closed.empty())
        return false;
    rewrite_into_loop_closed_ssa(nullptr, TODO_update_ssa);
    scev_reset();
    for (class loop *counted : closed)
        final_value_replacement_loop(counted);
    loops_state_clear(LOOP_CLOSED_SSA);
    return true;
}

LoopAnalysis::LoopAnalysis() {
    loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    scev_initialize();
}

LoopAnalysis::~LoopAnalysis() {
    free_numbers_of_iterations_estimates(cfun);
    scev_finalize();
    loop_optimizer_finalize();
}

} // namespace dualcarry
