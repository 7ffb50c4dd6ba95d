// Completely unrolls the loop nests whose trip counts are known at compile time.
//
// GCC's own unroller does the copying, in rounds. Each round requests only loops with a constant
// trip count that fit the budget, and withdraws its requests afterwards, so no later pass treats
// a surviving loop differently. The inner loops of a triangular nest become constant, and go in
// the next round, once their outer loop is gone.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/options.h"
#include "gcc/prepare/steps.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

// A value of loop::unroll that `#pragma GCC unroll` cannot produce.
constexpr unsigned short unroll_request = USHRT_MAX;

// A round removes a level of every nest that it touches.
constexpr int max_rounds = 8;

constexpr long too_large = instruction_budget + 1;

// Whether `value` is computed from constants alone, by way of loop counters inside `nest`.
bool follows_from_constants(tree value, const class loop *nest) {
    std::vector<tree> pending = {value};
    std::set<tree> seen;
    while (!pending.empty()) {
        tree name = pending.back();
        pending.pop_back();
        if (is_gimple_min_invariant(name) || !seen.insert(name).second)
            continue;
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

struct Trips {
    enum {
        run_time,
        constant,
        set_by_outer_loops
    } kind;
    long count; // If constant: runs of the latch, or too_large.
};

// The instructions whose innermost loop is `owner`.
long own_size(const class loop *owner) {
    long size = 0;
    basic_block *blocks = get_loop_body(owner);
    for (unsigned i = 0; i < owner->num_nodes; i++)
        if (blocks[i]->loop_father == owner)
            size += estimate_num_insns_seq(bb_seq(blocks[i]), &eni_size_weights);
    free(blocks);
    return size;
}

// A loop over limbs may stop early, as when it compares them with a modulus or passes a carry on.
bool may_stop_early(const class loop *counted, long count) {
    constexpr long most_trips = 16, most_instructions = 16;
    return !counted->inner && count <= most_trips && own_size(counted) <= most_instructions;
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

// The user's pragmas take precedence.
bool must_stay_rolled(const class loop *candidate, long trips) {
    return candidate->force_vectorize || (candidate->unroll && candidate->unroll < trips);
}

// The size of `part` of a nest once unrolled, or too_large if it cannot be or would make more than
// `copies` of some statement. A loop whose count is not yet known is guessed to be a triangle's
// row; the next round charges its true size.
long unrolled_size(class loop *part, const class loop *nest, long outer_trips, long copies) {
    const Trips trips = classify_trips(part, nest);
    const bool is_row = trips.kind == Trips::set_by_outer_loops && part != nest;
    const long count = std::max(is_row ? outer_trips / 2 : trips.count, 1L);
    if (count > std::min(copies, max_unrolled_trips) || must_stay_rolled(part, count))
        return too_large;

    long size = own_size(part);
    for (class loop *inner = part->inner; inner && size < too_large; inner = inner->next)
        size += unrolled_size(inner, nest, count, copies / count);
    return std::min(size * count, too_large);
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
bool request_unrolling(class loop *parent, long &room, Refusals &refused) {
    // The body of a surviving loop should stay small enough to run from the instruction cache.
    const long copies = loop_outer(parent) ? max_unrolled_trips : max_statement_copies;
    bool requested = false;
    for (class loop *nest = parent->inner; nest; nest = nest->next) {
        const long size = unrolled_size(nest, nest, 0, copies);
        if (size <= room && !refused.count(nest->num) && !is_lone_row_in_place(nest)) {
            room -= size;
            nest->unroll = unroll_request;
            requested = true;
            continue;
        }
        if (classify_trips(nest, nest).kind == Trips::constant)
            refused.insert(nest->num);
        requested |= request_unrolling(nest, room, refused);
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

    loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    scev_initialize();
    const bool requested = request_unrolling(loops_for_fn(fun)->tree_root, room, refused);
    free_numbers_of_iterations_estimates(fun);
    scev_finalize();
    loop_optimizer_finalize();
    return requested;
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
