// Completely unrolls the loop nests whose trip counts are known at compile time.
//
// GCC's own unroller does the copying, in rounds. Each round requests only loops with a constant
// trip count that fit the budget, and withdraws its requests afterwards, so no later pass treats
// a surviving loop differently. The inner loops of a triangular nest become constant, and go in
// the next round, once their outer loop is gone.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/options.h"
#include "gcc/prepare/prepare.h"
#include "gcc/prepare/steps.h"
#include "gcc/prepare/trips.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

// A value of loop::unroll that `#pragma GCC unroll` cannot produce.
constexpr unsigned short unroll_request = USHRT_MAX;

// A round removes a level of every nest that it touches.
constexpr int max_rounds = 8;

// The user's pragmas take precedence.
bool must_stay_rolled(const class loop *candidate, long trips) {
    return candidate->force_vectorize || (candidate->unroll && candidate->unroll < trips);
}

// A nest once unrolled.
struct Unrolled {
    long size;     // too_large if it cannot be.
    long quarters; // Of products.
    long trips;    // Of the outermost loop.
};

// No statement may be copied more than `copies` times. A loop whose count is not yet known is
// guessed to be a triangle's row; the next round charges its true size.
Unrolled unrolled(class loop *part, const class loop *nest, const ProductCounter &counter,
                  long outer_trips, long copies) {
    const Trips trips = classify_trips(part, nest);
    const bool is_row = trips.kind == Trips::set_by_outer_loops && part != nest;
    const long count = std::max(is_row ? outer_trips / 2 : trips.count, 1L);
    if (count > std::min(copies, max_unrolled_trips) || must_stay_rolled(part, count))
        return {too_large, 0, count};

    Unrolled trip = {own_size(part), 0, 1};
    for (basic_block block : own_blocks(part))
        trip.quarters += counter.quarters_in(block);
    for (class loop *inner = part->inner; inner && trip.size < too_large; inner = inner->next) {
        const Unrolled more = unrolled(inner, nest, counter, count, copies / count);
        trip.size += more.size;
        trip.quarters += more.quarters;
    }
    return {std::min(trip.size * count, too_large), trip.quarters * count, count};
}

// Whether a counter of the loop reaches an address.
bool indexes_memory(class loop *nest) {
    std::vector<tree> pending;
    for (auto at = gsi_start_phis(nest->header); !gsi_end_p(at); gsi_next(&at)) {
        affine_iv counter;
        if (simple_iv(nest, nest, gimple_phi_result(at.phi()), &counter, true))
            pending.push_back(gimple_phi_result(at.phi()));
    }
    std::set<tree> seen;
    while (!pending.empty()) {
        tree name = pending.back();
        pending.pop_back();
        use_operand_p use;
        imm_use_iterator iterator;
        FOR_EACH_IMM_USE_FAST (use, iterator, name) {
            gimple *user = USE_STMT(use);
            if (is_gimple_debug(user) || !flow_bb_inside_loop_p(nest, gimple_bb(user)))
                continue;
            if (gimple_vuse(user))
                return true;
            tree result = gimple_get_lhs(user);
            if (result && seen.insert(result).second)
                pending.push_back(result);
        }
    }
    return false;
}

// Whether it goes over the limbs of one operation. Any other loop would only fill the instruction
// cache: one that repeats a whole multiply, or one that does other work at length.
bool walks_limbs(class loop *nest, const Unrolled &whole) {
    constexpr long most_per_limb = 64, most_in_any_shape = 80;
    if (whole.quarters == 0)
        return whole.size <= most_per_limb * whole.trips;
    const long products = whole.quarters / 4, per_trip = products / whole.trips;
    if (per_trip > most_products_in_a_step && !indexes_memory(nest))
        return false;
    return products <= most_in_any_shape || per_trip <= 2 * whole.trips + 4;
}

// Whether the loop stores where it may go on to load, by way of another pointer.
bool may_overwrite_operand(const class loop *row) {
    std::vector<tree> loads, stores;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (auto at = gsi_start_bb(block); block->loop_father == row && !gsi_end_p(at);
             gsi_next(&at)) {
            gimple *stmt = gsi_stmt(at);
            if (gimple_assign_load_p(stmt))
                loads.push_back(gimple_assign_rhs1(stmt));
            if (is_gimple_assign(stmt) && gimple_store_p(stmt) && !gimple_clobber_p(stmt))
                stores.push_back(gimple_assign_lhs(stmt));
        }
    }
    for (tree store : stores)
        for (tree load : loads)
            if (!operand_equal_p(store, load, 0) && refs_may_alias_p(store, load, false))
                return true;
    return false;
}

// Written out, such a row gains little: each store holds up the next product. The code for loops
// keeps both flags across a store, and makes up for its set-up within a dozen trips.
bool is_lone_row_in_place(class loop *row) {
    constexpr long least_trips = 12;
    // Only a region can be exported.
    if (row->inner || loop_depth(row) > 1 || !options.export_dir.empty() ||
        classify_trips(row, row).count < least_trips)
        return false;
    int inside = 0, outside = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            (block->loop_father == row ? inside : outside) += is_wide_multiply(gsi_stmt(at));
    return inside == 1 && outside == 0 && may_overwrite_operand(row);
}

// Loop numbers. Once its inner loops are gone, a nest that was too deep would look acceptable.
using Refusals = std::set<int>;

// Requests the outermost loops inside `parent` that fit in `room`, and charges them to it.
bool request_unrolling(class loop *parent, const ProductCounter &counter, long most_trips,
                       long &room, Refusals &refused) {
    // The body of a surviving loop should stay small enough to run from the instruction cache.
    const long copies = loop_outer(parent) ? max_unrolled_trips : max_statement_copies;
    bool requested = false;
    for (class loop *nest = parent->inner; nest; nest = nest->next) {
        const Unrolled whole = unrolled(nest, nest, counter, 0, copies);
        if (whole.size <= room && whole.trips <= most_trips && !refused.count(nest->num) &&
            walks_limbs(nest, whole) && !is_lone_row_in_place(nest)) {
            room -= whole.size;
            nest->unroll = unroll_request;
            requested = true;
            continue;
        }
        if (classify_trips(nest, nest).kind == Trips::constant)
            refused.insert(nest->num);
        requested |= request_unrolling(nest, counter, longest_short_row, room, refused);
    }
    return requested;
}

bool plan_round(function *fun, Refusals &refused) {
    long room = instruction_budget;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        if (!loop_outer(block->loop_father))
            room -= estimate_num_insns_seq(bb_seq(block), &eni_size_weights);
    }

    const LoopAnalysis analysis;
    return request_unrolling(loops_for_fn(fun)->tree_root, ProductCounter(fun),
                             most_trips_to_unroll(is_on_request(fun->decl)), room, refused);
}

void withdraw_requests(function *fun) {
    for (class loop *survivor : *get_loops(fun))
        if (survivor && survivor->unroll == unroll_request)
            survivor->unroll = 0;
}

// Runs one of GCC's passes out of turn, whatever its gate says.
void run_now(gimple_opt_pass *(*make_pass)(gcc::context *), function *fun) {
    const std::unique_ptr<opt_pass> pass(make_pass(g));
    pass->execute(fun);
    cleanup_tree_cfg(TODO_update_ssa);
    if (need_ssa_update_p(fun))
        update_ssa(TODO_update_ssa);
}

void run_unroller(function *fun) {
    // Only without this flag does it count trips by evaluation, as for a counter that doubles.
    const int saved = std::exchange(flag_tree_loop_ivcanon, 0);
    run_now(make_pass_complete_unrolli, fun);
    flag_tree_loop_ivcanon = saved;
}

} // namespace

bool is_in_plain_loop(const_basic_block block) {
    if (!loop_outer(block->loop_father))
        return false;
    long products = 0;
    for (basic_block own : own_blocks(block->loop_father))
        for (auto at = gsi_start_bb(own); !gsi_end_p(at); gsi_next(&at))
            products += is_wide_multiply(gsi_stmt(at));
    return products <= 2 * most_products_in_a_step;
}

unsigned unroll_constant_loops(function *fun) {
    Refusals refused;
    for (int round = 0; round < max_rounds && plan_round(fun, refused); round++) {
        run_unroller(fun);
        withdraw_requests(fun);
        // Turn the copies of the outer counter into constants in the inner loops' exit tests.
        run_now(make_pass_ccp, fun);
        run_now(make_pass_forwprop, fun);
    }
    return TODO_cleanup_cfg;
}

} // namespace dualcarry
